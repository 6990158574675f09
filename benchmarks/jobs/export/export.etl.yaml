job: export
parameters:
  url:
  output:
connections:
  origin: {url: "{{url}}"}
origin:
  query: SELECT * FROM customer
stages:
  - file: "{{output}}"
