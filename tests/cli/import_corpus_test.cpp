// Other people's files, which are kept outside the project.
#include "core/base/json_parser.h"
#include "core/base/text.h"
#include "tests/support/charts.h"
#include "tests/support/shell.h"
#include "tests/support/suite.h"

#include <QDir>

#include <fmt/format.h>

#include <algorithm>

using namespace statewick;
using namespace statewick::test;

class ImportCorpusTest : public QObject {
    Q_OBJECT

    const std::string m_corpus = sourcePath("../shared/corpus/");

    /// The rows of a folder's index, without its header.
    std::vector<std::vector<std::string>> indexOf(const std::string& folder) const {
        std::vector<std::vector<std::string>> rows;
        for (const std::string& line : split(bytesOf(m_corpus + folder + "/index.tsv"), '\n')) {
            if (!line.empty() && !line.starts_with("file\t")) {
                rows.push_back(split(line, '\t'));
                rows.back()[0] = fmt::format("{}{}/{}", m_corpus, folder, rows.back()[0]);
            }
        }
        return rows;
    }

    static std::vector<std::string> sortedNames(const Json& paths) {
        std::vector<std::string> names;
        for (const Json& path : paths.items()) {
            names.push_back(split(path.text(), '/').back());
        }
        std::ranges::sort(names);
        return names;
    }

    /// Where the run departs from what the case expects.
    static std::string departureOf(const std::string& path, const std::string& exception) {
        const Json whole = parseJson(bytesOf(replaced(path, ".scxml", ".json")))->root;
        const Json& expected =
            exception.find("Appendix D") == std::string::npos ? whole : *whole.find("legacySemantics");
        std::string scenario;
        // By the line of `run --json` that must show it.
        std::map<std::size_t, const Json*> configurations;
        if (exception.find("before the external queue") == std::string::npos) {
            configurations[0] = expected.find("initialConfiguration");
        }
        for (const Json& step : expected.find("events")->items()) {
            if (const Json* after = step.find("after")) {
                scenario += fmt::format("wait {}ms\n", after->text());
            }
            if (const Json* name = step.find("event")->find("name"); name && !name->text().empty()) {
                scenario += fmt::format("send {}\n", toText(*name));
            }
            configurations[std::ranges::count(scenario, '\n')] = step.find("nextConfiguration");
        }
        const Finished run = Shell().run(QString::fromStdString("run --json " + path), scenario);
        const std::vector<std::string> lines = split(trimmed(run.out), '\n');
        if (run.status != 0 || !run.err.empty()) {
            return run.err;
        }
        const auto activeAt = [&](std::size_t line) {
            return sortedNames(*parseJson(lines.at(line))->root.find("active"));
        };
        for (const auto& [line, configuration] : configurations) {
            if (activeAt(line) != sortedNames(*configuration)) {
                return fmt::format("{} is not {}", lines[line], toText(*configuration));
            }
        }
        const bool mustPass = path.find("w3c-ecma") != std::string::npos;
        return mustPass && activeAt(lines.size() - 1) != std::vector<std::string>{"pass"} ? lines.back() : "";
    }

private slots:
    void initTestCase() {
        if (!QDir(QString::fromStdString(m_corpus)).exists()) {
            QSKIP("there is no corpus of other people's files beside the checkout");
        }
    }

    void everyScionCaseGivesItsConfigurations() {
        std::vector<std::string> departures;
        const auto rows = indexOf("scion");
        QVERIFY(rows.size() > 100);
        for (const std::vector<std::string>& row : rows) {
            if (const std::string departure = departureOf(row[0], row.back()); !departure.empty()) {
                departures.push_back(fmt::format("{}: {}", row[0], departure));
            }
        }
        QVERIFY2(departures.empty(), join(departures, "\n").c_str());
    }

    void whatIsOutsideTheLanguageIsListed() {
        for (const std::vector<std::string>& row : indexOf("scion-unsupported")) {
            const Finished finished =
                Shell().run(QString::fromStdString("import --no-layout -o out.fsm.json " + row[0]));
            QVERIFY2(finished.status == 1, row[0].c_str());
            VERIFY_CONTAINS(finished.err, "[import-loss]");
        }
    }

    void everyWildFileImportsWithAllItsStatesAndStarts() {
        for (const std::vector<std::string>& row : indexOf("wild")) {
            const Shell shell;
            const Finished finished =
                shell.run(QString::fromStdString("import --json --no-layout -o out.fsm.json " + row[0]));
            QVERIFY2(finished.status == 0 || finished.status == 1, finished.err.c_str());
            // The index does not count `[*]`, and has only an estimate where it writes ~.
            const std::string chart = shell.read("out.fsm.json");
            const qsizetype ends =
                row[0].find("/scxml/") == std::string::npos
                    ? QString::fromStdString(chart).count("{\"name\": \"End\", \"kind\": \"final\"")
                    : 0;
            const int states = finished.json().find("states")->toInt().value_or(0) - static_cast<int>(ends);
            if (!row[5].starts_with('~')) {
                QCOMPARE(fmt::format("{} {}", row[0], states), fmt::format("{} {}", row[0], row[5]));
            }
            const Finished run = shell.run("run out.fsm.json");
            QVERIFY2(run.status == 0, (row[0] + run.err).c_str());
        }
    }
};

STATEWICK_SUITE(ImportCorpusTest)
#include "import_corpus_test.moc"
