// What a job's scripts can use. Put this file beside them, and an editor completes and checks their calls.

/** A number with more digits than a JavaScript number holds. Operators refuse it; its methods are exact. */
interface Decimal {
  plus(other: Amount): Decimal;
  minus(other: Amount): Decimal;
  times(other: Amount): Decimal;
  /** Exact or an error, unless the decimal places are given. */
  dividedBy(other: Amount, places?: number): Decimal;
  /** Halves go away from zero. */
  round(places?: number): Decimal;
  compareTo(other: Amount): number;
  toFixed(places?: number): string;
  /** The nearest number, which may lose digits. */
  toNumber(): number;
}

type Amount = Decimal | number | bigint | string;

/** Is taken as its text. Null is the empty text. */
type AsText = Amount | boolean | Date | null;

/** One value for each ? in the SQL. */
type SqlParameters = unknown[];

interface DataTable {
  Columns: string[] & { readonly Count: number };
  /** Indexed by a column's name, in any case, or by its position. */
  Rows: Record<string | number, any>[] & { readonly Count: number };
}

interface StarfishHelper {
  readonly ProjectName: string;
  readonly JobName: string;
  /** Empty outside a stage. */
  readonly CurrentStageName: string;
  /** Costs one more pass over the origin. */
  readonly TotalRows: string;
  /** From 1. */
  readonly CurrentRow: string;
  readonly PreviewMode: boolean;
  /** Why the row failed, in onRowError. */
  readonly ErrorMessage: string;
  /** The run's returnValue. */
  ReturnValue: string;
  /** Set in onRowError to keep the error out of the count and the log. */
  SuppressError: boolean;

  /** A field as text; empty for null. */
  Origin(field: string): string;
  /** A field in its own type, with round or square brackets. */
  readonly OriginData: ((field: string) => any) & Record<string, any>;
  /** #ID, #Action or a mapped column of a stage, counted from 0. */
  GetStageValue(stage: number, name: string): string;
  GetStageVariable(stage: number, name: string): string;

  /** These four take effect when the script returns. */
  GotoStage(name: string): void;
  GotoNextRow(): void;
  GotoJob(name: string): void;
  EndJob(reason: AsText, treatAsFailure?: boolean): void;

  GetSetting(name: string): string;
  SaveSetting(name: string, value: AsText): void;
  /** Returns the value that it had. */
  DeleteSetting(name: string): string;
  /** The start of the run by default. */
  SetLastRunDate(date?: Date | string): void;

  XRefWrite(list: string, oldId: AsText, newId: AsText): void;
  XrefWrite(list: string, oldId: AsText, newId: AsText): void;
  /** Empty on a miss. */
  XRefRead(list: string, oldId: AsText): string;
  XrefRead(list: string, oldId: AsText): string;
  XRefClear(list: string): void;
  XrefClear(list: string): void;
  XrefSetFlag(list: string, oldId: AsText, flag: boolean): void;
  XRefSetFlag(list: string, oldId: AsText, flag: boolean): void;
  XrefGetFlag(list: string, oldId: AsText): boolean;
  XRefGetFlag(list: string, oldId: AsText): boolean;
  XrefClearFlag(list: string): boolean;
  XRefClearFlag(list: string): boolean;

  /** The first column of the first record; empty on a miss. */
  ExecScalar(sql: string, connection?: string, parameters?: SqlParameters): any;
  ExecScalar(sql: string, parameters: SqlParameters): any;
  ExecScalarCache(sql: string, connection?: string, parameters?: SqlParameters): any;
  ExecScalarCache(sql: string, parameters: SqlParameters): any;
  /** Returns the number of records affected. */
  ExecSQL(sql: string, connection?: string, parameters?: SqlParameters): number;
  ExecSQL(sql: string, parameters: SqlParameters): number;
  /** One field of the first record that passes the filter; empty on a miss. */
  SmartLookup(table: string, field: string, filter: string, cache?: boolean, orderBy?: string, connection?: string, parameters?: SqlParameters): any;
  SmartLookup(table: string, field: string, filter: string, cache: boolean, parameters: SqlParameters): any;
  SmartLookup(table: string, field: string, filter: string, parameters: SqlParameters): any;
  /** Values by row, then by column. With no filter and no fields, table may be a whole query. */
  SmartQuery(table: string, filter?: string, fields?: string, connection?: string, parameters?: SqlParameters): any[][];
  SmartQuery(table: string, filter: string, fields: string, parameters: SqlParameters): any[][];
  SmartQuery(table: string, filter: string, parameters: SqlParameters): any[][];
  SmartQuery(query: string, parameters: SqlParameters): any[][];
  SmartQueryDT(table: string, filter?: string, fields?: string, connection?: string, parameters?: SqlParameters): DataTable;
  SmartQueryDT(table: string, filter: string, fields: string, parameters: SqlParameters): DataTable;
  SmartQueryDT(table: string, filter: string, parameters: SqlParameters): DataTable;
  SmartQueryDT(query: string, parameters: SqlParameters): DataTable;

  LogMessage(message: AsText, classification?: number): void;
  /** In a row, sends after the commit. Elsewhere it sends at once and returns the server's error, if any. */
  SendEmail(to: string, subject: string, body: string, from?: string, fromDisplay?: string, cc?: string, bcc?: string, html?: boolean, attachments?: string): string;

  ParseName(fullName: AsText, part: "Title" | "First" | "Middle" | "Last" | "Pedigree" | "Degree"): string;
  RemoveIllegalXMLCharacters(text: AsText): string;
  IsEmailValid(address: AsText): boolean;
  /** Takes a .NET pattern. Empty if the date or the pattern is invalid. */
  FormatDate(date: Date | string | null, pattern: string): string;
  GetMD5Hash(text: AsText): string;
  GetSHA256Hash(text: AsText): string;
  ConvertRTFToText(rtf: AsText): string;
  ConvertHTMLToText(html: AsText): string;
  ConvertBase64ToBytes(base64: AsText): Uint8Array;
  /** Takes IANA and Windows zone names. */
  ConvertTimeZone(date: Date | string | null, from: string, to: string): Date | null;

  /** Names are relative to the folder "files" beside the job. */
  FileExists(name: string): boolean;
  ReadFile(name: string): string;
  WriteFile(name: string, text: AsText): boolean;
  MoveFile(from: string, to: string): boolean;
  CopyFile(from: string, to: string): boolean;
  DeleteFile(name: string): boolean;
  ExtractZipToDirectory(zip: string, folder: string): boolean;
  CreateZipFromDirectory(folder: string, zip: string): boolean;

  /** Loads an object or an array, which stays loaded from row to row. */
  ParseJson(json: string): boolean;
  ParseJSON(json: string): boolean;
  GetJSON(...path: (string | number)[]): string;
  JSONArrayCount(...path: (string | number)[]): number;

  /** A field of the record that a repeat stage is on. */
  Queued(field: string): any;
  GetQueuedJSON(dataset?: string): string;
  GetQueuedXML(dataset?: string): string;
  GetQueuedDT(dataset?: string): DataTable;
  SetQueuedJSON(json: string | object[] | null, dataset?: string): void;
  SetQueuedDT(table: DataTable | object[], dataset?: string): void;

  readonly vbCritical: number;
  readonly vbQuestion: number;
  readonly vbExclamation: number;
  readonly vbInformation: number;
  readonly vbCr: string;
  readonly vbLf: string;
  readonly vbCrLf: string;
  readonly vbNewLine: string;
  readonly vbTab: string;
}

declare const Starfish: StarfishHelper;

/** The origin row, by field name. */
declare const vals: Readonly<Record<string, any>>;

declare const vbCritical: number, vbQuestion: number, vbExclamation: number, vbInformation: number;
declare const vbCr: string, vbLf: string, vbCrLf: string, vbNewLine: string, vbTab: string;
