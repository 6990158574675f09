# Started by CUSTOM_EVENT: files the dropped rows for someone to look at.
job: incidents
connections:
  destination: jdbc:sqlite:world.db
origin:
  file: errors.csv
stages:
  - table: incident
    create: true
    clear: true
    map: {origin_row: _row, outcome: _outcome, error: _error}
