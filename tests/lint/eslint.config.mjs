import js from "@eslint/js";
import globals from "globals";

export default [
    js.configs.recommended,
    {
        linterOptions: { reportUnusedDisableDirectives: "error" },
        languageOptions: { ecmaVersion: 2022, globals: globals["shared-node-browser"] },
        rules: {
            "curly": "error",
            "eqeqeq": "error",
            "max-len": ["error", 120],
            "no-var": "error",
            "prefer-const": "error",
        },
    },
    // Bundlers turn private members into WeakMaps for older browsers, which is several times slower.
    { files: ["**/*.js"], rules: { "no-restricted-syntax": ["error", "PrivateIdentifier"] } },
    // The runtime itself has to work in a browser too.
    { files: ["**/*.mjs"], languageOptions: { globals: globals.nodeBuiltin } },
];
