"""The window. It calls the layers below and shows what comes back."""
