job: lookup
parameters:
  url:
  input:
connections:
  destination: {url: "{{url}}"}
origin:
  file: "{{input}}"
stages:
  - table: contact
    map:
      account_id: {lookup: {table: account, column: id, match: {name: company}, cache: true}}
      full_name: full_name
      email: email
      balance: balance
