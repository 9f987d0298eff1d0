CREATE TEMP VIEW base AS SELECT 1 AS a, 2 AS b;
--> ok
CREATE TEMP VIEW everything AS SELECT * FROM base;
--> ok
CREATE TEMP VIEW renamed(x, y) AS SELECT a, a FROM everything;
--> ok

-- Columns are found again by name, and widened to the view's types.
CREATE OR REPLACE TEMP VIEW base AS SELECT 5 AS b, 6 AS c, 7S AS a;
--> ok
SELECT * FROM everything;
--> a: int | b: int
--> 7 | 5
SELECT * FROM renamed;
--> x: int | y: int
--> 7 | 7

-- A CTE of the same name does not reach into the view.
WITH base AS (SELECT 0 AS a, 0 AS b) SELECT * FROM everything;
--> a: int | b: int
--> 7 | 5

CREATE OR REPLACE TEMP VIEW base AS SELECT 5 AS b, 7L AS a;
--> ok
SELECT * FROM everything;
--> error CANNOT_UP_CAST_DATATYPE
CREATE OR REPLACE TEMP VIEW base AS SELECT 5 AS b;
--> ok
SELECT * FROM everything;
--> error INCOMPATIBLE_VIEW_SCHEMA_CHANGE
CREATE OR REPLACE TEMP VIEW base AS SELECT 1 AS a, 2 AS b;
--> ok
CREATE OR REPLACE TEMP VIEW base AS SELECT * FROM everything;
--> error RECURSIVE_VIEW
CREATE OR REPLACE TEMP VIEW base AS SELECT * FROM base;
--> error RECURSIVE_VIEW
DROP VIEW base;
--> ok
SELECT * FROM everything;
--> error TABLE_OR_VIEW_NOT_FOUND

CREATE TEMP VIEW twice AS SELECT 1 AS a, 2 AS A;
--> error COLUMN_ALREADY_EXISTS
CREATE TEMP VIEW short(a) AS SELECT 1, 2;
--> error CREATE_VIEW_COLUMN_ARITY_MISMATCH.TOO_MANY_DATA_COLUMNS
CREATE TEMP VIEW long(a, b) AS SELECT 1;
--> error CREATE_VIEW_COLUMN_ARITY_MISMATCH.NOT_ENOUGH_DATA_COLUMNS

-- A view keeps the settings of its creation.
CREATE TEMP VIEW strict AS SELECT 1 / 0 AS quotient;
--> ok
SET spark.sql.ansi.enabled = false;
--> key: string | value: string
--> 'spark.sql.ansi.enabled' | 'false'
SELECT * FROM strict;
--> error DIVIDE_BY_ZERO
