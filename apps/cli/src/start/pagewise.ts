#!/usr/bin/env node
import { loadMain } from "./cached-loader.ts";

void loadMain().main(process.argv.slice(2));
