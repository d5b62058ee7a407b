#include "core/chart/chart_writer.h"
#include "core/files/read_file.h"
#include "core/import/any_file.h"
#include "tests/support/case_files.h"
#include "tests/support/charts.h"
#include "tests/support/damage.h"
#include "tests/support/playing.h"
#include "tests/support/scratch_files.h"
#include "tests/support/suite.h"

#include <fmt/format.h>

using namespace statewick;
using namespace statewick::test;

class ImportCasesTest : public QObject {
    Q_OBJECT

    const std::vector<Case> m_cases = casesIn("tests/fixtures/cases/importing");

    static std::vector<std::string> linesOf(const Case& each, const std::string& heading) {
        for (const Case::Section& section : each.sections) {
            if (section.heading == heading) {
                return split(trimmed(section.text), '\n');
            }
        }
        return {};
    }

    /// Each of `found` in short, where it has the start and the rest that `wanted` has for it.
    static std::vector<std::string> asWanted(std::vector<std::string> found,
                                             const std::vector<std::string>& wanted) {
        for (std::size_t index = 0; index < std::min(found.size(), wanted.size()); ++index) {
            const std::size_t start = wanted[index].find(' ') + 1;
            if (found[index].starts_with(wanted[index].substr(0, start)) &&
                found[index].find(wanted[index].substr(start)) != std::string::npos) {
                found[index] = wanted[index];
            }
        }
        return found;
    }

    /// A `#` counts up.
    static std::string repeated(const std::string& text, int times) {
        std::string result;
        for (int time = 0; time < times; ++time) {
            result += text.find('#') == std::string::npos ? text : replaced(text, "#", std::to_string(time));
        }
        return result;
    }

private slots:
    void eachCaseHolds_data() {
        QTest::addColumn<int>("number");
        for (int number = 0; number < std::ssize(m_cases); ++number) {
            QTest::newRow(m_cases[number].title.c_str()) << number;
        }
    }

    void eachCaseHolds() {
        QFETCH(int, number);
        const Case& each = m_cases[number];
        const Result<ImportedChart> imported = importChart(each.chart);
        if (const std::vector<std::string> refusal = linesOf(each, "refuses"); !refusal.empty()) {
            VERIFY_CONTAINS(imported ? "imported" : imported.error().toString(), refusal[0]);
            return;
        }
        VERIFY_RESULT(imported);
        const std::string saved = writeChart(imported->chart);
        std::vector<std::string> losses;
        for (const ImportLoss& loss : imported->losses) {
            losses.push_back(fmt::format("{}: {}", loss.position.line, loss.message));
            VERIFY_CONTAINS(saved, fmt::format("Imported from line {}: ", loss.position.line));
        }
        QCOMPARE(asWanted(losses, linesOf(each, "loses")), linesOf(each, "loses"));
        for (const std::string& part : linesOf(each, "holds")) {
            VERIFY_CONTAINS(saved, part);
        }
        const Result<ChartFile> reread = readChart(saved);
        VERIFY_RESULT(reread);
        QCOMPARE(writeChart(reread->chart), saved);

        const MachineFile machine = machineFileOf(*imported, "file");
        std::vector<std::string> errors;
        for (const Problem& problem : machine.problems) {
            if (problem.severity() == Severity::Error) {
                errors.push_back(describe(problem));
            }
        }
        QCOMPARE(asWanted(errors, linesOf(each, "errors")), linesOf(each, "errors"));
        if (!machine.definition) {
            return;
        }
        if (const std::vector<std::string> states = linesOf(each, "states"); !states.empty()) {
            std::vector<std::string> paths;
            for (StateIndex state = 1; state < machine.definition->tree.size(); ++state) {
                paths.push_back(machine.definition->tree.path(state));
            }
            QCOMPARE(QString::fromStdString(join(paths, " ")), QString::fromStdString(states[0]));
        }
        QCOMPARE(play(*machine.definition, join(linesOf(each, "scenario"), "\n")).departures,
                 std::vector<std::string>());
    }

    void aByteOrderMarkAndOtherLineEndsChangeNothing() {
        for (const Case& each : m_cases) {
            const Result<ImportedChart> clean = importChart(each.chart);
            const Result<std::string> text =
                decodeText("\xEF\xBB\xBF" + join(split(each.chart, '\n'), "\r\n") + "\r\n \r\n");
            const Result<ImportedChart> saved = importChart(*text);
            QVERIFY2(clean ? saved && saved->chart == clean->chart : !saved, each.title.c_str());
        }
    }

    /// Whatever the damage, the translator never writes code that is wrong, nor a file that cannot be opened.
    void damagedFilesAreRefusedOrGiveSoundCode() {
        int importedCount = 0;
        for (const Case& each : m_cases) {
            forEachDamaged(each.chart, 60, [&](const std::string& text) {
                const Result<ImportedChart> imported = importChart(text);
                if (!imported) {
                    return;
                }
                ++importedCount;
                QVERIFY2(readChart(writeChart(imported->chart)), text.c_str());
                for (const Problem& problem : machineFileOf(*imported, "file").problems) {
                    const bool isOfCode = problem.code == ProblemCode::Syntax ||
                                          problem.code == ProblemCode::Type ||
                                          problem.code == ProblemCode::DuplicateName;
                    QVERIFY2(!isOfCode, (describe(problem) + '\n' + text).c_str());
                }
            });
        }
        QVERIFY(importedCount > 500);
    }

    void deepNestingIsRefusedByName() {
        constexpr int depth = 5000;
        const std::string texts[] = {
            "<scxml>" + repeated("<state>", depth) + repeated("</state>", depth) + "</scxml>",
            repeated(withQuotes("{`states`: {`a`: "), 100) + "{}" + repeated("}}", 100),
            "stateDiagram-v2\n" + repeated("state s# {\n", depth) + repeated("}\n", depth),
            "@startuml\n" + repeated("state s# {\n", depth) + repeated("}\n", depth),
            "return { events = " + repeated("{", depth) + repeated("}", depth + 1),
            "from,to\n" + repeated("a/", depth) + "a,b",
            "flowchart LR\n" + repeated("subgraph s#\n", depth) + repeated("end\n", depth),
            "@startuml\n[*] --> " + repeated("s#.", depth) + "s",
            "digraph {" + repeated("subgraph cluster# {", depth) + repeated("}", depth + 1),
            "createMachine(" + repeated("{states: {a: ", 70) + "{}" + repeated("}}", 70) + ')',
            "createMachine(" + repeated("{states: {a: ", depth) + "{}" + repeated("}}", depth) + ')',
            "--- !u!91 &1\nAnimatorController: " + repeated("[", depth) + repeated("]", depth),
            "[gd_scene]\nx = " + repeated("[", depth) + repeated("]", depth)};
        for (const std::string& text : texts) {
            const Result<ImportedChart> imported = importChart(text);
            VERIFY_CONTAINS(imported ? "imported" : imported.error().message, "past the limit of 64 levels");
        }
    }

    void aSmallFileCannotStandForAHugeMachine() {
        std::string doubling = "const a0 = {states: {}};\n";
        std::string luaDoubling = "local a0 = {}\n";
        for (int level = 1; level < 30; ++level) {
            doubling += fmt::format("const a{0} = {{states: {{x: a{1}, y: a{1}}}}};\n", level, level - 1);
            luaDoubling += fmt::format("local a{0} = {{a{1}, a{1}}}\n", level, level - 1);
        }
        const std::string many = repeated("s#, ", 2000) + 's';
        const std::pair<std::string, const char*> texts[] = {
            {doubling + "createMachine(a29)", "limit of 20 times"},
            {luaDoubling + "return {initial = 'a', events = a29}", "limit of 20 times"},
            {fmt::format("digraph {{ {0} -> {0} }}", many), "limit of 1,000,000"},
            {fmt::format("digraph {{ subgraph a {{ {} }} subgraph a {{}} -> subgraph a {{}} }}", many),
             "limit of 1,000,000"},
            {fmt::format("flowchart LR\n{0} --> {0}", repeated("s# & ", 2000) + 's'), "limit of 1,000,000"},
            {"digraph { " + repeated("a [k#=1] ", 300) + '}', "limit of 200"}};
        for (const auto& [text, limit] : texts) {
            const Result<ImportedChart> imported = importChart(text);
            VERIFY_CONTAINS(imported ? "imported" : imported.error().message, limit);
        }
    }

    void deepCodeIsALoss() {
        constexpr int depth = 5000;
        const std::string texts[] = {"<scxml><state><onentry>" + repeated("<if cond='true'>", depth) +
                                         repeated("</if>", depth) + "</onentry></state></scxml>",
                                     "<scxml><state><transition cond='" + repeated("(", depth) + "1" +
                                         repeated(")", depth) + "'/></state></scxml>",
                                     "from,guard,to\na," + repeated("x + ", depth) + "1 > 0,b",
                                     "createMachine({states: {a: {on: {go: {guard: () => " +
                                         repeated("!", depth) + "1 < 2}}}}})"};
        for (const std::string& text : texts) {
            const Result<ImportedChart> imported = importChart(text);
            VERIFY_RESULT(imported);
            QCOMPARE(imported->losses.size(), 1U);
            QVERIFY(machineFileOf(*imported, "file").definition);
        }
    }

    void ownFilesAreNotForeign() {
        for (const std::string& path : sourceFiles("resources/examples", ".json")) {
            QVERIFY2(!foreignFormatOf(bytesOf(path), path), path.c_str());
        }
    }
};

STATEWICK_SUITE(ImportCasesTest)
#include "import_cases_test.moc"
