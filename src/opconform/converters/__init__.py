"""What the converters' adapters share. Like `worker`, it runs inside a backend's interpreter."""
