job: fixed
parameters:
  url:
  output:
connections:
  origin: {url: "{{url}}"}
origin:
  query: SELECT * FROM customer
stages:
  - file: "{{output}}"
    widths: {id: 9, full_name: 30, email: 50, company: 30, country: 2, balance: 12, signed_up: 10, updated_at: 26, active: 5, notes: 30}
