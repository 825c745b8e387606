"""Text in any encoding, tables, workbooks and templates."""
