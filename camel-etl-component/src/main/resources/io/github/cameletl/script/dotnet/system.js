// The small types of System that the other libraries take as arguments.
'use strict';

(function ({ fail, type, constants, expect, text, bytes, List, Task }, java) {
  const TimeSpan = type(class TimeSpan {
    #millis;

    constructor(hours, minutes, seconds) {
      this.#millis = ((hours * 60 + minutes) * 60 + seconds) * 1000;
      if (arguments.length !== 3 || !Number.isFinite(this.#millis)) {
        fail('a TimeSpan takes hours, minutes and seconds as numbers; or use TimeSpan.FromSeconds');
      }
    }

    static FromHours(hours) { return new TimeSpan(hours, 0, 0); }
    static FromMinutes(minutes) { return new TimeSpan(0, minutes, 0); }
    static FromSeconds(seconds) { return new TimeSpan(0, 0, seconds); }
    static FromMilliseconds(millis) { return new TimeSpan(0, 0, millis / 1000); }

    get TotalMilliseconds() { return this.#millis; }
    get TotalSeconds() { return this.#millis / 1000; }
  });

  const Uri = type(class Uri {
    #text;

    constructor(address, ...others) {
      this.#text = others.length ? fail('a Uri takes one text; set BaseAddress to resolve against') : text(address, 'a Uri');
    }

    static EscapeDataString(value) {
      return encodeURIComponent(text(value, 'the value'))
        .replace(/[!'()*]/g, mark => `%${mark.charCodeAt(0).toString(16).toUpperCase()}`);
    }

    static UnescapeDataString(value) { return decodeURIComponent(text(value, 'the value')); }

    get OriginalString() { return this.#text; }
    ToString() { return this.#text; }
    toString() { return this.#text; }
    toJSON() { return this.#text; }
  });

  const Guid = type(class Guid {
    #text;

    constructor(value) {
      this.#text = /^[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/i.test(value) ? value.toLowerCase() : fail('the text is not a Guid');
    }

    static NewGuid() { return new Guid(java.uuid()); }

    ToString(format = 'D') {
      expect(format === 'D' || format === 'N', format, 'the format of a Guid', '"D" or "N"');
      return format === 'N' ? this.#text.replaceAll('-', '') : this.#text;
    }

    toString() { return this.#text; }
    toJSON() { return this.#text; }
  });

  const Base = type(class Object {
    GetType() { return Base; }
  });

  const only = (member, work) => (value, ...others) => others.length ? fail(`${member} takes one argument`) : work(value);
  const invariant = constants('CultureInfo', { Name: '' });

  return {
    'System': {
      BitConverter: constants('BitConverter', {
        ToString: only('BitConverter.ToString', value => java.toHex(bytes(value, 'the value'), '-')),
      }),
      Convert: constants('Convert', {
        FromBase64String: value => bytes(java.fromBase64(text(value, 'the value'))),
        FromHexString: value => bytes(java.fromHex(text(value, 'the value'))),
        ToBase64String: only('ToBase64String', value => java.toBase64(bytes(value, 'the value'))),
        ToHexString: only('ToHexString', value => java.toHex(bytes(value, 'the value'), '')),
      }),
      Guid, Object: Base, TimeSpan, Uri,
    },
    'System.Collections.Generic': { List },
    'System.Globalization': {
      CultureInfo: constants('CultureInfo', { CurrentCulture: invariant, InvariantCulture: invariant }),
    },
    'System.Threading.Tasks': { Task },
  };
})
