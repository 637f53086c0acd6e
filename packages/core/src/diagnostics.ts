/** Something that the user should know about an input that could still be read. */
export interface Diagnostic {
  /** `loss` means that text is missing through damage: the call throws, the command exits 3. */
  severity: "warning" | "loss";
  /** A stable, kebab-case name for the kind, such as `scanned-page`. */
  code: string;
  /** Names neither the file nor the page. */
  message: string;
  /** From 0. */
  page?: number;
}
