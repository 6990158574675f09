'use strict';

(function ({ importNamespace, fail, type, constants, text, instance, List }, java) {
  const XmlNodeType = constants('XmlNodeType', {
    Element: 1, Attribute: 2, Text: 3, CDATA: 4, ProcessingInstruction: 7, Comment: 8, Document: 9,
  });

  const XmlNodeList = type(class XmlNodeList extends List {
    GetNamedItem(name) { return this.FirstOrDefault(node => node.Name === name); }
    Item(index) { return this[index] ?? null; }
  });

  const XmlNamespaceManager = type(class XmlNamespaceManager {
    prefixes = new Map();

    AddNamespace(prefix, namespace) { this.prefixes.set(text(prefix, 'the prefix'), text(namespace, 'the namespace')); }
  });

  // These reach a node's private fields for XmlDocument.
  let handleOf, adopt, wrap;

  const XmlNode = type(class XmlNode {
    #handle;

    // The nodes of one document by their handles, so that a node is always the same object.
    #known;

    static {
      handleOf = node => instance(node, XmlNode, 'the node').#handle;
      adopt = (node, handle, known) => {
        node.#handle = handle;
        node.#known = known.set(handle, node);
        return node;
      };
      wrap = (kin, handle) => handle === null ? null : kin.#known.get(handle) ?? adopt(new XmlNode(), handle, kin.#known);
    }

    get Name() { return java.name(this.#handle); }
    get LocalName() { return java.localName(this.#handle); }
    get NamespaceURI() { return java.namespace(this.#handle); }
    get NodeType() { return java.type(this.#handle); }
    get Value() { return java.value(this.#handle); }
    set Value(value) { this.InnerText = this.Value === null ? fail('this node has no Value; set its InnerText') : value; }
    get InnerText() { return java.text(this.#handle) ?? this.DocumentElement?.InnerText ?? ''; }
    set InnerText(value) { java.setText(this.#handle, text(value, 'InnerText')); }
    get OuterXml() { return java.xml(this.#handle); }
    get InnerXml() { return this.ChildNodes.map(child => child.OuterXml).join(''); }
    get ParentNode() { return wrap(this, java.parent(this.#handle)); }
    get FirstChild() { return wrap(this, java.first(this.#handle)); }
    get LastChild() { return wrap(this, java.last(this.#handle)); }
    get NextSibling() { return wrap(this, java.next(this.#handle)); }
    get HasChildNodes() { return this.FirstChild !== null; }
    get ChildNodes() { return this.#all(java.children(this.#handle)); }

    get Attributes() {
      const attributes = this.#all(java.attributes(this.#handle));
      attributes.filter(node => !(node.Name in attributes))
        .forEach(node => Object.defineProperty(attributes, node.Name, { value: node }));
      return attributes;
    }

    GetAttribute(name) { return this.Attributes.GetNamedItem(name)?.Value ?? ''; }
    HasAttribute(name) { return this.Attributes.GetNamedItem(name) !== null; }
    SetAttribute(name, value) { java.setAttribute(this.#handle, text(name, 'the name'), text(value, 'the value')); }
    GetElementsByTagName(name) { return this.#all(java.byTag(this.#handle, text(name, 'the name'))); }
    SelectSingleNode(path, namespaces) { return this.SelectNodes(path, namespaces).Item(0); }

    SelectNodes(path, namespaces = new XmlNamespaceManager()) {
      const { prefixes } = instance(namespaces, XmlNamespaceManager, 'the second argument');
      return this.#all(java.select(this.#handle, text(path, 'the XPath'), [...prefixes].flat()));
    }

    AppendChild(child) { return wrap(this, java.append(this.#handle, handleOf(child))); }
    RemoveChild(child) { return wrap(this, java.remove(this.#handle, handleOf(child))); }

    #all(found) {
      const nodes = Array.from({ length: java.size(found) }, (_, index) => wrap(this, java.item(found, index)));
      return Object.setPrototypeOf(nodes, XmlNodeList.prototype);
    }
  });

  const XmlDocument = type(class XmlDocument extends XmlNode {
    constructor() {
      super();
      adopt(this, java.create(), new Map());
    }

    get DocumentElement() { return this.ChildNodes.FirstOrDefault(node => node.NodeType === XmlNodeType.Element); }
    get NameTable() { return null; }

    LoadXml(xml) { adopt(this, java.parse(text(xml, 'what LoadXml reads'), Boolean(this.PreserveWhitespace)), new Map()); }

    Load(source) {
      const { StreamReader, StringReader } = importNamespace('System.IO');
      this.LoadXml((source instanceof StringReader ? source : new StreamReader(source)).ReadToEnd());
    }

    CreateElement(name, namespace = '', ...others) {
      return others.length ? fail('CreateElement takes a name, with its prefix, and a namespace')
        : wrap(this, java.createElement(handleOf(this), text(name, 'the name'), text(namespace, 'the namespace')));
    }

    CreateTextNode(value) { return wrap(this, java.createText(handleOf(this), text(value, 'the text'))); }
  }, { PreserveWhitespace: false });

  return { 'System.Xml': { XmlDocument, XmlNamespaceManager, XmlNode, XmlNodeList, XmlNodeType } };
})
