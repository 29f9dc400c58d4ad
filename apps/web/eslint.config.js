import typescript from "typescript-eslint";

const TEXT_STAYS_TEXT = "Names come from files that anyone can write. Use textContent.";

export default [
  ...typescript.configs.strict,
  {
    rules: {
      "no-restricted-properties": [
        "error",
        ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({ property, message: TEXT_STAYS_TEXT })),
      ],
    },
  },
];
