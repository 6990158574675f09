'use strict';

(function ({ importNamespace, fail, type, constants, expect, text, whole, list }, java) {
  const { StringReader, StreamWriter, StringWriter } = importNamespace('System.IO');
  const { InvariantCulture } = importNamespace('System.Globalization').CultureInfo;
  const InjectionOptions = constants('InjectionOptions', { None: 0, Escape: 1 });

  const CsvConfiguration = type(class CsvConfiguration {
    constructor(culture) { expect(culture === InvariantCulture, culture, 'the culture', 'CultureInfo.InvariantCulture'); }
  }, { Delimiter: ',', HasHeaderRecord: true, InjectionOptions: InjectionOptions.None, NewLine: '\r\n' });

  const configured = given => given instanceof CsvConfiguration ? given : new CsvConfiguration(given);
  const delimiter = settings => text(settings.Delimiter, 'the Delimiter');

  const CsvReader = type(class CsvReader {
    #reader;
    #settings;
    #rows;
    #at = -1;
    #header = null;

    constructor(reader, settings) {
      this.#reader = expect(reader instanceof StringReader, reader, 'the reader', 'a StreamReader or a StringReader');
      this.#settings = configured(settings);
    }

    get HeaderRecord() { return this.#header && list(this.#header); }

    Read() {
      this.#rows ??= java.read(this.#reader.ReadToEnd(), delimiter(this.#settings));
      return ++this.#at < this.#rows.length;
    }

    ReadHeader() {
      const names = this.#row();
      const twice = names.find((name, index) => names.indexOf(name) !== index);
      this.#header = twice === undefined ? names : fail(`the header has "${twice}" twice; read the fields by position`);
      return true;
    }

    GetField(field) {
      const row = this.#row();
      if (typeof field === 'number') {
        return row[whole(field, 'the position of a field', row.length - 1)];
      }
      const header = this.#header ?? fail('call ReadHeader before a field is read by name');
      return header.includes(field) ? this.#fitted(header)[header.indexOf(field)]
        : fail(`the header has no field "${field}"; it has ${header.join(', ')}`);
    }

    GetRecords() {
      if (this.#settings.HasHeaderRecord && this.#header === null && this.Read()) {
        this.ReadHeader();
      }
      const records = [];
      let names = this.#header;
      while (this.Read()) {
        names ??= this.#row().map((_, index) => `Field${index + 1}`);
        records.push(Object.fromEntries(this.#fitted(names).map((value, index) => [names[index], value])));
      }
      return list(records);
    }

    Dispose() {}

    #row() { return this.#rows?.[this.#at] ?? fail('the CsvReader is not on a record; call Read first'); }

    #fitted(names) {
      const row = this.#row();
      return row.length === names.length ? row
        : fail(`CSV record ${this.#at + 1} has ${row.length} fields, and the first has ${names.length}`);
    }
  });

  const CsvWriter = type(class CsvWriter {
    #writer;
    #settings;
    #fields = [];
    #names;

    constructor(writer, settings) {
      const fits = writer instanceof StreamWriter || writer instanceof StringWriter;
      this.#writer = expect(fits, writer, 'the writer', 'a StreamWriter or a StringWriter');
      this.#settings = configured(settings);
    }

    WriteField(value) {
      const escapes = this.#settings.InjectionOptions === InjectionOptions.Escape;
      this.#fields.push(typeof value !== 'string' ? java.text(value) : escapes && /^[=+\-@\t\r]/.test(value) ? `'${value}` : value);
    }

    NextRecord() { this.#writer.Write(java.line(this.#fields.splice(0), delimiter(this.#settings)) + this.#settings.NewLine); }

    WriteRecords(records) {
      for (const record of records) {
        const names = Object.keys(expect(typeof record === 'object' && record !== null, record, 'each record', 'an object'));
        if (this.#names === undefined && this.#settings.HasHeaderRecord) {
          this.#write(names);
        }
        this.#names ??= new Set(names);
        const extra = names.find(name => !this.#names.has(name));
        if (extra !== undefined) {
          fail(`a record has the field "${extra}", which the first lacks; give the first record every field`);
        }
        this.#write([...this.#names].map(name => Object.hasOwn(record, name) ? record[name] : null));
      }
    }

    Flush() {
      if (this.#fields.length > 0) {
        fail('the last record is not ended; call NextRecord');
      }
    }

    Dispose() { this.Flush(); }

    #write(values) {
      values.forEach(value => this.WriteField(value));
      this.NextRecord();
    }
  });

  return { 'CsvHelper': { CsvReader, CsvWriter }, 'CsvHelper.Configuration': { CsvConfiguration, InjectionOptions } };
})
