// Sets up the global scope. The members of the helper come as a name, a kind and a function each.
'use strict';

(function (field, unknownMember, ...members) {
  const fail = message => { throw new Error(message); };
  const define = Object.defineProperty;
  const asked = name => typeof name === 'symbol' || name in Object.prototype || name === 'toJSON' || name === 'then';

  // A prototype that answers for every name that its object lacks, so the object itself stays a plain and fast one.
  const otherwise = (get, set) => new Proxy({}, {
    get: (base, name) => asked(name) ? base[name] : get(name),
    set: (base, name) => set(String(name)),
  });

  const readOnly = () => fail('vals cannot be changed; copy it with {...vals}, or return the new value');
  const vals = Object.create(otherwise(field, readOnly));

  const constants = {
    vbCritical: 16, vbQuestion: 32, vbExclamation: 48, vbInformation: 64,
    vbCr: '\r', vbLf: '\n', vbCrLf: '\r\n', vbNewLine: '\r\n', vbTab: '\t',
  };

  const Starfish = { ...constants };
  for (let i = 0; i < members.length; i += 3) {
    const name = members[i], kind = members[i + 1], call = members[i + 2];
    if (kind === 'method') {
      Starfish[name] = call;
    } else {
      const set = kind === 'writable' ? value => call(value) : () => fail(`Starfish.${name} cannot be changed`);
      define(Starfish, name, { enumerable: true, get: () => call(), set });
    }
  }
  const originData = Starfish.OriginData;
  Starfish.OriginData = new Proxy(name => originData(name), {
    get: (base, name) => asked(name) ? base[name] : originData(name),
  });
  Object.freeze(Object.setPrototypeOf(Starfish, otherwise(unknownMember, unknownMember)));

  const shown = value => {
    const plain = value !== null && typeof value === 'object' && !(value instanceof Error) && !value[Symbol.toPrimitive];
    return plain ? JSON.stringify(value) : String(value);
  };
  const logger = level => (...values) => Starfish.LogMessage(values.map(shown).join(' '), level);
  const log = logger(constants.vbInformation);
  const console = Object.freeze({
    log, info: log, debug: log, warn: logger(constants.vbExclamation), error: logger(constants.vbCritical),
  });

  Object.assign(globalThis, constants, { vals, Starfish, console, $etl: {} });
  const builtIn = Object.getOwnPropertyNames(globalThis);

  return {
    fail,

    // Takes a name and a function for each field.
    setFields(...fields) {
      for (const name of Object.keys(vals)) {
        delete vals[name];
      }
      for (let i = 0; i < fields.length; i += 2) {
        const read = fields[i + 1];
        define(vals, fields[i], { enumerable: true, configurable: true, get: () => read(), set: readOnly });
      }
    },

    freeze(libraryToo) {
      if (libraryToo) {
        Object.freeze(globalThis);
      } else {
        builtIn.forEach(name => define(globalThis, name, { writable: false, configurable: false }));
        Object.preventExtensions(globalThis);
      }
    },
  };
})
