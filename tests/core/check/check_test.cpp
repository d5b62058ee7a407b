#include "core/check/check.h"
#include "tests/support/case_files.h"
#include "tests/support/charts.h"
#include "tests/support/playing.h"
#include "tests/support/scratch_files.h"
#include "tests/support/suite.h"

#include <algorithm>

using namespace statewick;
using namespace statewick::test;

class CheckTest : public QObject {
    Q_OBJECT

    const std::vector<Case> m_cases = casesIn("tests/fixtures/cases/checks");

    static std::vector<std::string> problemsWith(const Compilation& compilation, std::string_view code) {
        std::vector<std::string> found;
        for (const Problem& problem : compilation.problems) {
            if (wordFor(problem.code) == code) {
                found.push_back(describe(problem));
            }
        }
        return found;
    }

    static std::string nestedStates(int levels) {
        std::string states = "`states`: []";
        for (int level = 0; level < levels; ++level) {
            states.insert(0, "`states`: [{`name`: `S`, ").append("}]");
        }
        return states;
    }

private slots:
    void finds_data() {
        QTest::addColumn<int>("index");
        for (int index = 0; index < std::ssize(m_cases); ++index) {
            QTest::newRow(m_cases[index].title.c_str()) << index;
        }
    }

    void finds() {
        QFETCH(int, index);
        const QTemporaryDir folder;
        const Result<ChartFile> file = readChartFile(m_cases[index].writeInto(folder));
        VERIFY_RESULT(file);
        const Compilation compilation = checkChart(*file);
        std::vector<std::string> codes;
        for (const Case::Section& section : m_cases[index].sections) {
            if (!section.heading.starts_with("finds ")) {
                continue;
            }
            const std::string& code = codes.emplace_back(split(section.heading, ' ').back());
            QVERIFY(fromWord<ProblemCode>(code));
            const std::vector<std::string> found = problemsWith(compilation, code);
            const std::vector<std::string> expected = split(section.text, '\n');
            QVERIFY2(found.size() + 1 == expected.size(), join(found, "\n").c_str());
            for (std::size_t line = 0; line < found.size(); ++line) {
                VERIFY_CONTAINS(found[line], expected[line]);
            }
        }
        QVERIFY(!codes.empty());
        for (const Problem& problem : compilation.problems) {
            const bool isExpected = std::ranges::find(codes, wordFor(problem.code)) != codes.end();
            QVERIFY2(isExpected || problem.severity() != Severity::Error, describe(problem).c_str());
        }
    }

    void eachBrokenChartGivesTheCodeThatItIsNamedAfter() {
        for (const std::string_view code : Spelling<ProblemCode>::words) {
            if (code != "surprise") {
                const std::string path =
                    sourcePath("tests/fixtures/broken/" + std::string(code) + ".fsm.json");
                QVERIFY2(!problemsWith(checkChart(*readChartFile(path)), code).empty(), path.c_str());
            }
        }
    }

    void theExamplesAndRecipesHaveNotEvenAHint() {
        for (const char* folder :
             {"resources/examples", "resources/manual/recipes", "resources/manual/watchdog"}) {
            const std::vector<std::string> paths = sourceFiles(folder, ".fsm.json");
            QVERIFY(!paths.empty());
            for (const std::string& path : paths) {
                const std::vector<Problem> problems = checkChart(*readChartFile(path)).problems;
                QVERIFY2(problems.empty(), problems.empty() ? "" : (path + describe(problems[0])).c_str());
            }
        }
    }

    void statesMayNest64LevelsAndNoMore() {
        QVERIFY(!checkChart(chartFileOf(nestedStates(64))).has(Severity::Error));
        const Result<ChartFile> deeper = readChart(withQuotes("{`statewick`: 1, " + nestedStates(65) + "}"));
        VERIFY_CONTAINS(deeper.error().message, "limit of 64 levels");
    }

    void includesCannotMultiplyPastTheLimitOfStates() {
        const QTemporaryDir folder;
        std::string path =
            writeScratch(folder, "0", withQuotes("{`statewick`: 1, `states`: [{`name`: `A`}]}"));
        for (int level = 1; level <= 40; ++level) {
            const std::string inner = "`chart`: `" + std::to_string(level - 1) + "`}";
            std::string text = "{`statewick`: 1, `states`: [{`name`: `A`, " + inner;
            text.append(", {`name`: `B`, ").append(inner).append("]}");
            path = writeScratch(folder, std::to_string(level), withQuotes(text));
        }
        const std::vector<std::string> found =
            problemsWith(checkChart(*readChartFile(path)), "bad-structure");
        QCOMPARE(found.size(), 1U);
        VERIFY_CONTAINS(found[0], "limit of 100,000 states");
    }
};

STATEWICK_SUITE(CheckTest)
#include "check_test.moc"
