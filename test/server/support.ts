import { request } from "node:http";
import { text } from "node:stream/consumers";
import { afterAll, expect } from "vitest";
import { z } from "zod";
import { serve } from "../../src/server/serve.js";
import { forumPosts } from "../studies/forum.js";
import { startMedsem } from "../support/cli.js";
import { modelFolder } from "../support/models.js";

export const MARKUP = '<img src=x onerror="document.title=1">';

const NOTES = [
  `Heart attack with chest pain ${MARKUP}, treated with aspirin.`,
  "Myocardial infarction. Aspirin and heparin were given for chest pain.",
  "After a heart attack he takes aspirin.",
  "Angina with chest pain, treated with heparin.",
  "Angina eased by rest and aspirin.",
  "Asthma with wheezing, treated with albuterol.",
  "Wheezing eased by albuterol. Asthma since childhood.",
];

/** Model-written notes about the heart and the lungs, among posts about work and family. */
export function mixedModel(options = {}, others = []) {
  const notes = [0, 1, 2].flatMap((copy) => NOTES.map((text, at) => ({ id: `note${copy}-${at}`, text })));
  return modelFolder([...notes, ...forumPosts(300), ...others], {
    vectors: false,
    concepts: {
      MI: ["myocardial infarction", "heart attack"],
      AN: ["angina"],
      CP: ["chest pain"],
      AS: ["aspirin"],
      HE: [`=heparin ${MARKUP}`, "heparin"],
      AZ: ["asthma"],
      AL: ["albuterol"],
    },
    types: { MI: "disease", AN: "disease", AZ: "disease", AS: "drug", HE: "drug", AL: "drug" },
    ...options,
  });
}

export const RATED_PAIRS =
  "term1,term2,score\nheart attack,angina,4\nheart attack,aspirin,3\nasthma,albuterol,3.5\nasthma,aspirin,1\nangina,albuterol,0\nasthma,zzz,2\n";

export const upload = (name, content) => ({ name, base64: Buffer.from(content).toString("base64") });

export const secretOf = (link) => link.split("secret=")[1];

/** Each server without a team, by its origin, with the link that it printed. */
const ownLinks = new Map();

/** The secret that `send`, `clientOf` and `visit` use when they are given none. A team's server has none. */
export const ownSecret = (address) => ownLinks.get(new URL(address).origin)?.split("secret=")[1];

function noteLink(server) {
  ownLinks.set(new URL(server.url).origin, server.links ? undefined : server.link);
  return server;
}

const running = [];
afterAll(() => Promise.all(running.map((stop) => stop())));

/** A server in this process, on a free port of loopback. */
export async function serving(model, options = {}) {
  const server = await serve(model, { port: 0, ...options });
  running.push(server.close);
  return noteLink(server);
}

/** `medsem serve` in a process of its own. */
export async function spawnServer(...args) {
  const { child, ended } = startMedsem("serve", ...args, "--json");
  const stop = (signal = "SIGTERM") => {
    child.kill(signal);
    return ended;
  };
  running.push(stop);
  const printed = await new Promise((resolve, reject) => {
    child.stdout.once("data", resolve);
    ended.then(({ stderr }) => reject(new Error(stderr)));
  });
  return noteLink({ ...JSON.parse(printed), stop });
}

/** Unlike `fetch`, this can set Host, and leaves a path as it is written. */
export function send(url, path, { body, headers, method = body === undefined ? "GET" : "POST" } = {}) {
  const secret = ownSecret(url);
  return new Promise((resolve, reject) => {
    const options = {
      path,
      method,
      agent: false,
      headers: {
        "content-type": "application/json",
        ...(secret && { authorization: `Bearer ${secret}` }),
        ...headers,
      },
    };
    const outgoing = request(url, options, async (response) => {
      const content = await text(response);
      const isJson = response.headers["content-type"]?.includes("json");
      resolve({
        status: response.statusCode,
        headers: response.headers,
        body: isJson ? JSON.parse(content) : content,
      });
    });
    outgoing.on("error", reject).end(typeof body === "object" ? JSON.stringify(body) : body);
  });
}

/** Calls the API. Every JSON answer must be exactly what /api/openapi.json describes. */
export async function clientOf(url, link, model) {
  const { paths, components } = (await send(url, "/api/openapi.json")).body;
  const headers = {
    ...(link && { authorization: `Bearer ${secretOf(link)}` }),
    ...(model && { "medsem-model": encodeURIComponent(model) }),
  };
  const closed = (key, value) => {
    if (key === "$ref") return value.replace("components/schemas", "$defs");
    return value?.type === "object" ? { additionalProperties: false, ...value } : value;
  };
  const call = async (path, body) => {
    const answer = await send(url, `/api/${path}`, { body, headers });
    if (typeof answer.body === "string") return answer;
    const route = `/${path.split("?")[0]}`
      .replace(/^\/studies\/[^/]+/, "/studies/{study}")
      .replace(/^(\/workspace\/(model|job)s)\/[^/]+/, "$1/{$2}");
    const { responses } = paths[route][body ? "post" : "get"];
    const { schema } = (responses[answer.status] ?? responses.default).content["application/json"];
    z.fromJSONSchema(JSON.parse(JSON.stringify({ ...schema, $defs: components.schemas }, closed))).parse(
      answer.body,
    );
    return answer;
  };
  const ask = async (path, body) => {
    const answer = await call(path, body);
    if (answer.status !== 200) throw new Error(`${path}: ${answer.status} ${answer.body.message}`);
    return answer.body;
  };
  return { call, ask, paths };
}

export const refusal = (status, message) => ({ status, body: { message: expect.stringMatching(message) } });
