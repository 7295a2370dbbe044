"""One path from a file to checked columns, for topics, targets, runs and qrels.

A source (`delimited`, `json_records`, `tagged`) gives a `Table` of named or numbered columns.
`choosing` gives them roles, from the header or from `layouts`. `Columns` checks and converts them.
"""
