'use strict';

(function ({ fail, type, text, whole, bytes }, java) {
  const Encoding = type(class Encoding {
    #name;

    constructor(name) { this.#name = java.name(text(name, 'the name of an encoding')); }

    static get ASCII() { return new Encoding('us-ascii'); }
    static get Latin1() { return new Encoding('iso-8859-1'); }
    static get Unicode() { return new Encoding('utf-16le'); }
    static get UTF8() { return new Encoding('utf-8'); }

    static GetEncoding(name) {
      return new Encoding(name === 65001 ? 'utf-8' : typeof name === 'number' ? `cp${name}` : name);
    }

    get WebName() { return this.#name; }
    GetBytes(value) { return bytes(java.encode(text(value, 'what GetBytes encodes'), this.#name)); }

    GetString(value, index = 0, count = undefined) {
      const all = bytes(value, 'what GetString decodes');
      const left = all.length - whole(index, 'the index', all.length);
      return java.decode(all.subarray(index, index + whole(count ?? left, 'the count', left)), this.#name);
    }
  });

  const StringBuilder = type(class StringBuilder {
    #text;

    // A number is a capacity.
    constructor(start = '') { this.#text = typeof start === 'number' ? '' : text(start, 'the start'); }

    get Length() { return this.#text.length; }

    Append(value, ...others) {
      this.#text += others.length ? fail('Append takes one argument') : `${value ?? ''}`;
      return this;
    }

    AppendLine(value) { return this.Append(value).Append('\n'); }

    Clear() {
      this.#text = '';
      return this;
    }

    ToString() { return this.#text; }
    toString() { return this.#text; }
  });

  return { 'System.Text': { Encoding, StringBuilder } };
})
