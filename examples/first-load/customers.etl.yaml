job: customers
connections:
  destination: jdbc:sqlite:shop.db
origin:
  file: customers.csv
stages:
  - table: customer
    create: true   # make the table if it is missing, with types that fit the whole file
    clear: true    # replace its rows, all or nothing
