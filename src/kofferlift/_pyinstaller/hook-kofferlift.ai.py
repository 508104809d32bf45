"""Bundle the batch engine, together with the source files that it needs."""

# `kofferlift.ai` imports this by name, when it is first used as an attribute.
hiddenimports = ["kofferlift.ai.batch"]

# The batch engine reads the source of `kofferlift.ai`, to notice when its compiled cache is stale.
module_collection_mode = "pyz+py"
