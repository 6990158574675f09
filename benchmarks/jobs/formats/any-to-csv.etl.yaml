job: to-csv
parameters:
  input:
  output:
origin:
  file: "{{input}}"
stages:
  - file: "{{output}}"
