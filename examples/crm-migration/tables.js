// The new CRM's tables. A real one has them already.
for (const table of [
  "account (id integer primary key, name text not null, country text, tier text not null)",
  `contact (id integer primary key, account_id integer not null references account (id),
            first_name text, last_name text not null, email text)`,
  `sale (id integer primary key, number text not null unique, account_id integer not null references account (id),
         contact_id integer references contact (id), placed date not null)`,
  `sale_line (id integer primary key, sale_id integer not null references sale (id), sku text not null,
              quantity integer not null, price decimal(9,2) not null, unique (sale_id, sku))`,
]) {
  Starfish.ExecSQL("create table if not exists " + table)
}
