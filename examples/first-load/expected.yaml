database: shop.db
steps:
  - run: customers
    result: {status: complete, read: 5, written: 5}
  - run: customers
    result: {status: complete, read: 5, written: 5}
  - query: select id, name, zip, since from customer order by id
    rows:
      - 1|Harbour Tools|00501|2021-03-15
      - 2|Bolt, Nut & Co|02110|2022-11-02
      - 3|Müller Feinmechanik|50667|2019-07-30
      - 4|The "Corner" Shop|97201|2024-02-29
      - 5|Okada Paper|95814|2020-01-06
  - query: select id from customer where balance is null or balance < 0 order by id
    rows: [3, 4]
