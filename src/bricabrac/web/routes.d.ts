// What each route takes and gives, by names such as "POST /tables/{table}/moves".
import type { paths } from "./api.js";

type Method = "get" | "post" | "put" | "patch" | "delete";
type Named<Path extends keyof paths, M = Method> = Path extends `/api${infer Rest}`
  ? M extends Method
    ? paths[Path][M] extends undefined
      ? never
      : [`${Uppercase<M>} ${Rest}`, paths[Path][M]]
    : never
  : never;
type Operations = { [Each in Named<keyof paths> as Each[0]]: Each[1] };
type Json<T> = { content: { "application/json": T } };

export type Route = keyof Operations;

/** A route with no content gives `true`. */
export type Answer<R extends Route> = Operations[R]["responses"] extends
  { 200: Json<infer T> } | { 201: Json<infer T> }
  ? T
  : true;

/** What a request sends. `at` fills the braces in the path, except those named in `Known`. */
export type Sent<R extends Route, Known extends string = never> = (keyof At<R, Known> extends never
  ? { at?: never }
  : { at: At<R, Known> }) &
  (Operations[R] extends { requestBody: Json<infer T> }
    ? { body: T }
    : Operations[R] extends { requestBody?: never }
      ? { body?: Blob }
      : Operations[R] extends { requestBody?: Json<infer T> }
        ? { body?: T }
        : { body?: Blob }) & {
    query?: Operations[R]["parameters"]["query"];
  };
type At<R extends Route, Known extends string> = Omit<
  Operations[R]["parameters"] extends { path: infer T } ? T : object,
  Known
>;

/** The options may be left out if the route needs none. */
export type Options<T> = object extends T ? [options?: T] : [options: T];

/** A table's route without "/tables/{table}", such as "POST /moves" or "GET /". */
type Short<R> = R extends `${infer M} /tables/{table}${infer Rest}`
  ? `${M} ${Rest extends "" ? "/" : Rest}`
  : never;
type TableRoutes = { [R in Route as Short<R>]: R };
export type TableRoute = keyof TableRoutes;
export type TableAnswer<R extends TableRoute> = Answer<TableRoutes[R]>;
export type TableOptions<R extends TableRoute> = Options<Sent<TableRoutes[R], "table">>;
