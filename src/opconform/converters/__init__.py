"""What the adapters of converters and of the browser share. Like `worker`, it runs in a backend's Python."""
