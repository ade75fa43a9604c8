"""What the reader decided, as Notices whose Overrules each hold a whole new Reading."""
