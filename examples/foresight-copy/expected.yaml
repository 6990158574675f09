database: world.db
test: ForesightEventTest
steps:
  - run: countries
    result: {status: stopped, read: 60, written: 30, rejected: 3, discarded: 27}
  - query: select min("Key"), max("Key"), count(*) from country group by ("Key" - 1) / 10 order by 1
    rows: [1|10|10, 21|30|10, 41|50|10]
  - file: errors.csv
