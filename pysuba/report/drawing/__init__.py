"""A chart is described once, as marks on panels. The page has it as SVG, and Python users as a matplotlib figure.

matplotlib takes about a tenth of a second for each chart, and a report may hold seventy.
"""
