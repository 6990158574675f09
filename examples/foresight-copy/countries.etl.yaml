job: countries
connections:
  destination: jdbc:sqlite:world.db
origin:
  file: countries.csv
  types: {Key: integer, Owner: integer}
stages:
  - table: country
    create: true
    clear: first
commitCount: 10
onError:
  action: discardTransaction
  stopLimit: 2
  rejectFile: errors.csv
  event: CUSTOM_EVENT
