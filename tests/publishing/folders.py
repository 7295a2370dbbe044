def files(folder):
    """Return the bytes of each file in a folder, by its path within."""
    paths = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}
