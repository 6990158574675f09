job: from-csv
parameters:
  input:
  output:
origin:
  file: "{{input}}"
  types: {id: integer, balance: decimal, signed_up: date, updated_at: timestamp, active: boolean}
stages:
  - file: "{{output}}"
