database: crm.db
steps:
  - run: accounts
    result: {written: 4}
  - query: select a.name, tier, first_name, last_name, email from contact c join account a on a.id = account_id order by 3
    rows:
      - O'Dune Kites|silver|Ada|Sample|ada@kites.example
      - Quillwort Paper|gold|Bram|van Voorbeeld|bram@quillwort.example
      - Quillwort Paper|gold|Cleo|Placeholder|null
      - Zwölf Räder|gold|Dirk|Mustermann|dirk@raeder.example
      - Lantern, Moth & Co|standard|Eve|Testcase|null
  - &orders
    query: >
      select number, a.name, first_name, sku, quantity, price from sale s join account a on a.id = s.account_id
      left join contact c on c.id = contact_id left join sale_line on sale_id = s.id order by number, sku
    rows:
      - SO-9001|Quillwort Paper|Bram|INK-K|1|19.99
      - SO-9001|Quillwort Paper|Bram|REAM-A4|40|4.15
      - SO-9002|O'Dune Kites|Ada|LINE-50|12|7.25
      - SO-9003|Zwölf Räder|null|INK-K|2|19.99
      - SO-9003|Zwölf Räder|null|REAM-A4|5|4.45
      - SO-9003|Zwölf Räder|null|TAPE|6|1.35
      - SO-9004|Quillwort Paper|Cleo|null|null|null
  - run: accounts
    result: {written: 0, skipped: 4}
  - *orders
  - query: select (select count(*) from account), (select count(*) from contact)
    rows: [4|5]
