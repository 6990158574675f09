job: upsert
parameters:
  url:
  input:
connections:
  destination: {url: "{{url}}"}
origin:
  file: "{{input}}"
stages:
  - table: customer
    action: upsert
    match: [id]
