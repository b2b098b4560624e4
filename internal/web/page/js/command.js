// The command line that does what the page does.

/** @import {Work} from "./work.js" */
import { commandName, requestOf } from "./work.js";

/**
 * Quotes a word for a POSIX shell.
 * @param {string} word
 */
const quote = (word) => (/^[\w%+,./:=@-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`);

/**
 * Returns the words of the command, quoted.
 * @param {Work} work
 */
export function commandOf(work) {
  const { files, flags } = requestOf(work);
  const words = ["tilewalk", commandName(work)];
  for (const { field, name } of files) {
    const path = name.startsWith("-") ? `./${name}` : name;
    if (field === "map") words.push(path);
    else if (field !== "image") words.push(`--${field}`, path);
  }
  for (const [name, value] of flags) {
    if (value === "true") words.push(`--${name}`);
    else if (value.startsWith("-") || value === "false") words.push(`--${name}=${value}`);
    else words.push(`--${name}`, value);
  }
  return words.map(quote);
}
