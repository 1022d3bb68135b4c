// @ts-check
// On the pairing page: forgets the kept table, if this device has been signed out.

import { checkKeptTable } from "./kept-table.js";

checkKeptTable();
