"""What an instructor sees of a class. Every figure starts from a `scope.Scope`."""
