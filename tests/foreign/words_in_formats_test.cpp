// Each word of format 2, in each format: it is either carried or listed.

#include "core/base/text.h"
#include "core/chart/chart_writer.h"
#include "core/import/any_file.h"
#include "tests/foreign/bout.h"
#include "tests/support/charts.h"
#include "tests/support/scratch_files.h"
#include "tests/support/shell.h"
#include "tests/support/suite.h"

#include <fmt/format.h>

using namespace statewick;
using namespace statewick::test;

namespace {

/// A small chart that uses one word. Texts have backticks for double quotes.
struct WordInUse {
    const char* word;
    std::string members;
    /// What the chart has after an export and an import, if it is more than the same behaviour.
    const char* comesBack;
    /// What the exports that are not read back have: dot, and the XState module.
    const char* drawn;
    const char* scripted;
    /// The formats that list it, with spaces around each, and a part of what they say.
    std::vector<std::pair<std::string, const char*>> listed = {};
    /// Empty if a plain table says it, and then has `tabled`.
    const char* refusal = "";
    const char* tabled = "";
};

std::string flat(const std::string& declarations, const std::string& keysOfA, const std::string& transition) {
    return fmt::format("{}`events`: [`go`, `back`], `states`: [{{`name`: `A`{}}}, {{`name`: `B`}}], "
                       "`transitions`: [{{`from`: `A`, {}}}, {{`from`: `B`, `on`: `back`, `to`: `A`}}]",
                       declarations, keysOfA, transition);
}

std::string twoCopies(const char* file) {
    return fmt::format("`constants`: [{{`name`: `power`, `value`: 2}}], `states`: [{{`name`: `Jab`, `chart`: "
                       "`{0}`, `with`: {{`damage`: `power`}}}}, "
                       "{{`name`: `Kick`, `chart`: `{0}`, `with`: {{`damage`: `power * 4`}}}}], "
                       "`transitions`: [{{`from`: `Jab`, `after`: 700, `to`: `Kick`}}, {{`from`: `Kick`, "
                       "`after`: 700, `to`: `Jab`}}]",
                       file);
}

const std::string counterKeys = "`variables`: [{`name`: `n`, `value`: 0}], ";
const std::string sayKeys =
    "`host`: [{`name`: `say`, `params`: [{`name`: `text`, `type`: `string`, `translate`: true}]}], ";
const std::string walkKeys =
    "`host`: [{`name`: `walk`, `task`: true, `params`: [{`name`: `far`, `type`: `int`}]}], ";
const std::string resuming =
    counterKeys +
    "`events`: [`go`, `back`], `states`: [{`name`: `P`, `states`: [{`name`: `A`, `entry`: `n += resumed "
    "? 100 : 1`}, "
    "{`name`: `H`, `kind`: `history`}]}, {`name`: `B`}], `transitions`: [{`from`: `A`, `after`: 900, "
    "`to`: `A`}, "
    "{`from`: `P`, `on`: `go`, `to`: `B`}, {`from`: `B`, `on`: `back`, `to`: `H`, `resume`: true}]";
const char* const runners = " scxml xstate xstate-js ";
const std::pair<std::string, const char*> noVariables{" csv ", "no place for 'variables'"};
const std::pair<std::string, const char*> noCode{" xstate ", "JSON holds no code"};

std::vector<WordInUse> wordsOfDeclarations() {
    return {
        {"input",
         flat("`variables`: [{`name`: `n`, `value`: 0, `input`: true}], ", "", "`on`: `go`, `to`: `B`"),
         "`input`: true",
         "input",
         "...input",
         {{" xstate xstate-js ", "the input 'n' only at the start"}, noVariables},
         "",
         "`input`: true"},
        {"input at the start",
         flat("`variables`: [{`name`: `n`, `value`: 0, `input`: `start`}], ", "", "`on`: `go`, `to`: `B`"),
         "`input`: `start`",
         "start",
         "...input",
         {noVariables},
         "",
         "`input`: `start`"},
        {"variants",
         flat("`constants`: [{`name`: `wait`, `value`: 90}], `variants`: [{`name`: `slow`, `values`: "
              "{`wait`: 900}}], ",
              "", "`after`: `wait`, `to`: `B`"),
         "{`name`: `slow`, `values`: {`wait`: 900}}",
         "slow",
         "slow: {constants: {wait: 900}",
         {{" scxml xstate ", "variants are only noted"}, {" csv ", "no place for 'variants'"}},
         "the variant 'slow'"},
        {"with",
         twoCopies("blow"),
         "{`name`: `Kick_damage`, `type`: `int`, `value`: 8}",
         "+= Kick_damage",
         "Kick_damage: 8",
         {noCode, {" csv ", "no place for 'constants'"}},
         "nested states"},
        {"local",
         twoCopies("blow"),
         "{`name`: `Kick_dealt`, `type`: `int`",
         "Kick_dealt +=",
         "context.Kick_dealt",
         {noCode, noVariables},
         "nested states"},
        {"included rules",
         twoCopies("ruled"),
         "",
         "",
         "",
         {{" scxml xstate xstate-js mermaid plantuml dot csv ",
           "the rules of the chart that 'Kick' includes are left out"}},
         "nested states"},
        {"a copy's name in a text",
         twoCopies("told"),
         "",
         "{damage}",
         "'damage', constants.Kick_damage",
         {{" scxml xstate mermaid plantuml csv ", "'Kick.damage' gets another name"}},
         "text for translators"},
    };
}

std::vector<WordInUse> wordsOfTime() {
    return {
        {"every",
         flat("`host`: [{`name`: `beep`}], ", "",
              "`every`: `300ms`, `do`: `beep()`}, {`from`: `A`, `on`: `go`, `to`: `B`"),
         "",
         "every 300ms",
         "delay: 300",
         {noCode},
         "'every'"},
        {"cooldown",
         flat("", "", "`on`: `go`, `cooldown`: `1s`, `to`: `B`"),
         "",
         "cooldown 1s",
         "delay: 1000",
         {noCode, noVariables},
         "a cooldown"},
        {"a computed cooldown",
         flat(counterKeys, "", "`on`: `go`, `cooldown`: `n + 1s`, `to`: `B`"),
         "",
         "cooldown n + 1s",
         "",
         {{" scxml xstate xstate-js mermaid plantuml csv ", "its cooldown is worked out after the exits"}},
         "a cooldown"},
        {"once",
         flat("", "", "`on`: `go`, `once`: true, `to`: `B`"),
         "",
         "(once)",
         "!context.A_once",
         {noCode, noVariables},
         "'once'"},
        {"elapsed",
         flat("", "", "`if`: `elapsed(A) >= 450`, `to`: `B`"),
         "elapsed(A) >= 450",
         "elapsed(A)",
         "",
         {{runners, "'elapsed' is always 0"}, {" csv ", "'elapsed' is only a question"}},
         "'elapsed'"},
        {"resume",
         resuming,
         "`resume`: true",
         "(resume)",
         "",
         {{runners, "'resume' starts them afresh"}, {" csv ", "no place for 'resume'"}},
         "'resume'"},
        {"resumed",
         resuming,
         "resumed ? 100",
         "resumed ? 100",
         "",
         {{runners, "'resumed' is always false"}, {" csv ", "'resumed' is only a question"}},
         "'resumed'"},
    };
}

std::vector<WordInUse> wordsOfTheGame() {
    return {
        {"task",
         flat(walkKeys, ", `task`: `walk(3)`", "`on`: `@done`, `to`: `B`"),
         "`task`: `walk(3)`",
         "task / walk(3)",
         "game.walk(input.far, signal)",
         {{runners, "starts only once the machine is at rest"}, {" csv ", "no place for 'task'"}},
         "a task"},
        {"a task with code",
         flat(counterKeys + walkKeys, ", `task`: `walk(n + 1)`", "`on`: `@done`, `do`: `n += 1`, `to`: `A`"),
         "`task`: `walk(n + 1)`",
         "task / walk(n + 1)",
         "({far: context.n + 1})",
         {{" xstate ", "has no input"}, {runners, "starts only once"}, {" csv ", "no place for 'task'"}},
         "a task"},
        {"@failed",
         flat(walkKeys, ", `task`: `walk(3)`", "`on`: `@failed`, `to`: `B`"),
         "`on`: `@failed`",
         "@failed",
         "`onError`: {`target`: `#B`}",
         {{runners, "starts only once"}, {" csv ", "has no tasks, so this is left out"}},
         "'@failed'"},
        {"canFail",
         flat("`host`: [{`name`: `walk`, `task`: true, `canFail`: false}], ", ", `task`: `walk`",
              "`on`: `@done`, `to`: `B`"),
         "`canFail`: false",
         "canFail",
         "game.walk(signal)",
         {{runners, "starts only once"}, {" csv ", "no place for 'host'"}},
         "a task"},
        {"enums",
         flat("`enums`: [{`name`: `Mood`, `values`: [`calm`, `cross`]}], `variables`: [{`name`: `mood`, "
              "`type`: `Mood`}], ",
              "", "`on`: `go`, `if`: `mood == Mood.calm`, `do`: `mood = Mood.cross`, `to`: `B`"),
         "mood = Mood.cross",
         "Mood.cross",
         "context.mood === 'calm'",
         {noCode, {" csv ", "no place for 'enums'"}},
         "",
         "mood = \\`cross\\`"},
        {"translate",
         flat(counterKeys + sayKeys, "", "`on`: `go`, `do`: `n += 1; say('{n} {left}')`, `to`: `B`"),
         "`translate`: true",
         "say('{n} {left}')",
         "'{n} {left}', 'n', context.n)",
         {noCode, {" csv ", "no place for 'host'"}},
         "text for translators"},
        {"ids of events",
         replaced(flat("", "", "`on`: `go`, `to`: `B`"), "[`go`", "[{`name`: `go`, `id`: `leave`}"),
         "{`name`: `go`, `id`: `leave`}",
         "leave",
         "",
         {{" xstate-js csv ", "the ids that saves know"}},
         "",
         "`go`"}};
}

std::vector<WordInUse> wordsInUse() {
    std::vector<WordInUse> words = wordsOfDeclarations();
    std::ranges::move(wordsOfTime(), std::back_inserter(words));
    std::ranges::move(wordsOfTheGame(), std::back_inserter(words));
    return words;
}

const std::vector<WordInUse> usedWords = wordsInUse();

} // namespace

class WordsInFormatsTest : public QObject {
    Q_OBJECT

    QTemporaryDir m_folder;

    std::string writeChartFile(const std::string& name, const std::string& members) const {
        return writeScratch(m_folder, name,
                            withQuotes(fmt::format("{{`statewick`: 2, `name`: `{}`, {}}}", name, members)));
    }

    static std::string allThatIsListed(const ForeignExport& exported) {
        std::string lines;
        for (const std::vector<ExportLoss>* list : {&exported.losses, &exported.caveats}) {
            for (const ExportLoss& loss : *list) {
                lines.append(loss.message).append("\n");
            }
        }
        return lines;
    }

    /// XState's JSON names the code that it cannot hold, which is all that an import needs.
    static bool mustComeBack(const ForeignExport& exported) {
        return std::ranges::all_of(exported.losses, [](const ExportLoss& loss) {
            return loss.message.starts_with("JSON holds no code") ||
                   loss.message.starts_with("its variants are only noted");
        });
    }

private slots:
    void initTestCase() {
        const std::string blow = "`variables`: [{`name`: `dealt`, `value`: 0, `local`: true}], `constants`: "
                                 "[{`name`: `damage`, `value`: 1}], ";
        const std::string states = "`states`: [{`name`: `Hit`, `entry`: `dealt += damage`}]";
        writeChartFile("blow", blow + states);
        writeChartFile("ruled", blow + states + ", `rules`: [{`never`: `dealt < 0`}]");
        writeChartFile("told", blow + "`host`: [{`name`: `say`, `params`: [{`name`: `text`, `type`: "
                                      "`string`, `translate`: true}]}], "
                                      "`states`: [{`name`: `Hit`, `entry`: `say('{damage}')`}]");
    }

    void isCarriedOrListed_data() {
        QTest::addColumn<int>("number");
        QTest::addColumn<QString>("format");
        for (int number = 0; number < std::ssize(usedWords); ++number) {
            for (const char* format : spellingOf(ForeignFormat::Dot)) {
                QTest::addRow("%s in %s", usedWords[number].word, format) << number << format;
            }
        }
    }

    void isCarriedOrListed() {
        QFETCH(int, number);
        QFETCH(QString, format);
        const WordInUse& use = usedWords[number];
        const Result<MachineFile> file = loadMachineFile(writeChartFile("chart", use.members));
        VERIFY_RESULT(file);
        QVERIFY2(file->definition, file->problems.empty() ? "" : file->problems.front().message.c_str());
        const Bout bout = boutOf({use.word, file->definition.value_or(Definition())}, 80);
        QCOMPARE(bout.lines.size(), 81U);
        const ForeignExport exported = exportOf(
            bout.definition, fromWord<ForeignFormat>(format.toStdString()).value_or(ForeignFormat::Dot));

        bool isListed = false;
        for (const auto& [formats, words] : use.listed) {
            if (formats.find(fmt::format(" {} ", format.toStdString())) != std::string::npos) {
                VERIFY_CONTAINS(allThatIsListed(exported), words);
                isListed = true;
            }
        }
        QVERIFY2(isListed || allThatIsListed(exported).empty(), allThatIsListed(exported).c_str());
        if (format == "dot" || format == "xstate-js") {
            VERIFY_CONTAINS(exported.text, withQuotes(format == "dot" ? use.drawn : use.scripted));
            return;
        }

        const Result<ImportedChart> imported = importChart(exported.text);
        VERIFY_RESULT(imported);
        if (mustComeBack(exported)) {
            QVERIFY2(imported->losses.empty(),
                     imported->losses.empty() ? "" : imported->losses.front().message.c_str());
            const std::optional<Definition> again = machineFileOf(*imported, "file").definition;
            QVERIFY2(again, writeChart(imported->chart).c_str());
            QCOMPARE(departureFrom(bout, playOwn(again.value_or(Definition()), bout.steps)), "");
            VERIFY_CONTAINS(writeChart(imported->chart), withQuotes(format == "csv" ? "" : use.comesBack));
        }
    }

    void aPlainTableSaysItOrRefuses_data() {
        QTest::addColumn<int>("number");
        for (int number = 0; number < std::ssize(usedWords); ++number) {
            QTest::newRow(usedWords[number].word) << number;
        }
    }

    void aPlainTableSaysItOrRefuses() {
        QFETCH(int, number);
        const WordInUse& use = usedWords[number];
        const std::string path = writeChartFile("chart", use.members);
        for (const char* format : {"states-json", "events-json", "events-lua"}) {
            const Finished exported =
                Shell().run(QString::fromStdString(fmt::format("export {} -o - --format {}", path, format)));
            if (*use.refusal != '\0') {
                QCOMPARE(exported.status, 1);
                VERIFY_CONTAINS(exported.err, fmt::format("a plain table cannot say {}", use.refusal));
                continue;
            }
            QCOMPARE(exported.status, 0);
            if (std::string_view(format).ends_with("json")) {
                VERIFY_CONTAINS(exported.out, withQuotes(use.tabled));
            }
            const Result<ImportedChart> imported = importChart(exported.out);
            VERIFY_RESULT(imported);
            QVERIFY(imported->losses.empty());
            const Bout bout = boutOf({use.word, loadMachineFile(path)->definition.value_or(Definition())});
            QCOMPARE(departureFrom(bout,
                                   playOwn(machineFileOf(*imported, "file").definition.value_or(Definition()),
                                           bout.steps)),
                     "");
        }
    }

    void anEnumThatIsEditedElsewhereKeepsItsType() {
        const auto use = std::ranges::find(usedWords, std::string_view("enums"), &WordInUse::word);
        const std::string scxml = exportOf(definitionOf(use->members), ForeignFormat::Scxml).text;
        const Result<ImportedChart> joined =
            importChart(replaced(scxml, "mood === 'calm'", "mood + '!' === 'calm!'"));
        VERIFY_CONTAINS(writeChart(joined->chart), "str(mood) + ");
        QVERIFY(joined->losses.empty() && machineFileOf(*joined, "file").definition);
        const Result<ImportedChart> unknown =
            importChart(replaced(scxml, "expr=\"'cross'\"", "expr=\"'glad'\""));
        QCOMPARE(unknown->losses.size(), 1U);
        QVERIFY(machineFileOf(*unknown, "file").definition);
    }
};

STATEWICK_SUITE(WordsInFormatsTest)
#include "words_in_formats_test.moc"
