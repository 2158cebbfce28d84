export * from "../write-model.js";
