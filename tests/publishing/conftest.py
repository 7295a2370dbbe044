from tests.builders import org

__all__ = ["org"]
