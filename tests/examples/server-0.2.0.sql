-- A dump of a database that the example server of release 0.2.0 wrote. Never edit it.
BEGIN TRANSACTION;
CREATE TABLE matches (id TEXT PRIMARY KEY, revision INTEGER, json TEXT);
INSERT INTO "matches" VALUES('running',5,'{"format": "kofferlift-match", "version": 1, "start": "k1.players-3.BRY-BRY-BRY-BRY-BRY-BRY-BRY-BRY-BRY-BRY.0.0-0-0.0-0-0.0-0-0.B.roll.none", "seed": "1", "revision": 5, "changes": [[3, 0]], "stop": null, "tags": {"blue": "Ann", "red": "Bo", "yellow": "Yellow bot", "yellow bot": "easy"}, "comments": {}, "moves": ["roll 3", "ride 3"]}');
INSERT INTO "matches" VALUES('resigned',4,'{"format": "kofferlift-match", "version": 1, "start": "k1.players-2.BR-BR-BR-BR-BR-BR-BR-BR-BR-BR.0.0-0.0-0.0-0.B.roll.none", "seed": "1", "revision": 4, "changes": [[4, 0]], "stop": {"reason": "resigned", "winner": "blue"}, "tags": {"blue": "Ann", "red": "Bo", "resigned by": "Bo"}, "comments": {}, "moves": []}');
INSERT INTO "matches" VALUES('waiting',3,'{"format": "kofferlift-match", "version": 1, "start": "k1.players-2.BR-BR-BR-BR-BR-BR-BR-BR-BR-BR.0.0-0.0-0.0-0.B.roll.none", "seed": "1", "revision": 3, "changes": [[1, 0]], "stop": null, "tags": {"blue": "Ann"}, "comments": {}, "moves": ["roll 3", "ride 3"]}');
CREATE TABLE seats (id TEXT, person TEXT, seat INTEGER, PRIMARY KEY (id, person));
INSERT INTO "seats" VALUES('running','acbe046e40a138dc941586659ff805900cfc4990f5fdb0be6738bcf9761b4fbb',0);
INSERT INTO "seats" VALUES('running','624f8e075e87509c112c16e5d9d622f4776e1bdab3e6e87565771ad00bc3ac6c',1);
INSERT INTO "seats" VALUES('resigned','acbe046e40a138dc941586659ff805900cfc4990f5fdb0be6738bcf9761b4fbb',0);
INSERT INTO "seats" VALUES('resigned','624f8e075e87509c112c16e5d9d622f4776e1bdab3e6e87565771ad00bc3ac6c',1);
INSERT INTO "seats" VALUES('waiting','acbe046e40a138dc941586659ff805900cfc4990f5fdb0be6738bcf9761b4fbb',0);
COMMIT;
