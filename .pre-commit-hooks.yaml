- id: summarizer-fill
  name: Fill in descriptions and keywords
  description: Writes them into front matter, and leaves what authors wrote.
  entry: summarizer fill
  args: [.]
  language: python
  pass_filenames: false
  files: \.(md|markdown|mdown|mkd|mdx|qmd|html?)$
