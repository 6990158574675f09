// Unlike JSON.parse and JSON.stringify, these keep every digit of a number.
'use strict';

(function ({ constants, expect, text, list }, java) {
  const Formatting = constants('Formatting', { None: 0, Indented: 1 });

  function indent(compact) {
    let depth = 0;
    const line = () => `\n${'  '.repeat(depth)}`;
    return compact.replace(/"[^"\\]*(?:\\.[^"\\]*)*"|\{}|\[]|[{[\]},:]/g, mark => {
      switch (mark) {
        case '{': case '[': depth++; return mark + line();
        case '}': case ']': depth--; return line() + mark;
        case ',': return mark + line();
        case ':': return ': ';
        default: return mark;
      }
    });
  }

  function withLists(value) {
    if (Array.isArray(value)) {
      return list(value.map(withLists));
    }
    const plain = value !== null && Object.getPrototypeOf(value) === Object.prototype;
    return plain ? Object.fromEntries(Object.entries(value).map(([key, item]) => [key, withLists(item)])) : value;
  }

  const JsonConvert = constants('JsonConvert', {
    DeserializeObject: json => withLists(java.read(text(json, 'what DeserializeObject reads'))),

    SerializeObject(value, formatting = Formatting.None) {
      expect(formatting === Formatting.None || formatting === Formatting.Indented, formatting, 'the second argument', 'a Formatting');
      return formatting === Formatting.Indented ? indent(java.write(value)) : java.write(value);
    },
  });

  return { 'Newtonsoft.Json': { Formatting, JsonConvert } };
})
