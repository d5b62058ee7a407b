#include "core/check/machine_file.h"
#include "core/files/read_file.h"
#include "core/scenario/scenario_line.h"
#include "tests/support/case_files.h"
#include "tests/support/charts.h"
#include "tests/support/playing.h"
#include "tests/support/scratch_files.h"
#include "tests/support/suite.h"

using namespace statewick;
using namespace statewick::test;

class LanguageTest : public QObject {
    Q_OBJECT

    const std::vector<Case> m_cases = casesIn("tests/fixtures/cases/running");

private slots:
    void rule_data() {
        QTest::addColumn<int>("index");
        for (int index = 0; index < std::ssize(m_cases); ++index) {
            QTest::newRow(m_cases[index].title.c_str()) << index;
        }
    }

    void rule() {
        QFETCH(int, index);
        const QTemporaryDir folder;
        const std::string chart = m_cases[index].writeInto(folder);
        int played = 0;
        for (const Case::Section& section : m_cases[index].sections) {
            if (section.heading == "scenario") {
                const std::string departures = join(playChartAndExport(chart, section.text), "\n");
                QVERIFY2(departures.empty(), departures.c_str());
                ++played;
            }
        }
        QVERIFY(played > 0);
    }

    void shippedScenario_data() {
        QTest::addColumn<QString>("path");
        for (const char* folder :
             {"resources/examples", "tests/fixtures/pitfalls", "tests/fixtures/vocabulary"}) {
            for (const std::string& path : sourceFiles(folder, ".scenario")) {
                // The suite of the worlds plays the others.
                if (chartNamedBy(bytesOf(path)).value_or("").ends_with(".fsm.json")) {
                    QTest::newRow(path.substr(path.rfind('/') + 1).c_str()) << QString::fromStdString(path);
                }
            }
        }
    }

    void shippedScenario() {
        QFETCH(QString, path);
        const std::string scenario = bytesOf(path.toStdString());
        const std::string chart = pathBeside(path.toStdString(), chartNamedBy(scenario).value_or(""));
        QCOMPARE(join(playChartAndExport(chart, scenario), "\n"), "");
        const Result<MachineFile> file = loadMachineFile(chart);
        for (const Problem& problem : file->problems) {
            QVERIFY2(problem.severity() == Severity::Hint, describe(problem).c_str());
        }
    }

    void runawayIsTheOnlyFailureOfItsScenario() {
        const std::string folder = sourcePath("tests/fixtures/pitfalls/");
        const std::vector<std::string> departures =
            playChartAndExport(folder + "runaway.fsm.json", bytesOf(folder + "runaway.failing.txt"));
        QCOMPARE(departures.size(), 1U);
        VERIFY_CONTAINS(departures[0], "send insult => fault: runaway");
    }

    void theManualsScenarioPassesOnTheManualsChart() {
        const auto firstExample = [](const std::string& page) {
            const std::string text = bytesOf(sourcePath("resources/manual/" + page));
            const std::size_t begin = text.find('\n', text.find("\n```") + 1);
            return text.substr(begin, text.find("```", begin) - begin);
        };
        const QTemporaryDir folder;
        const std::string chart = writeScratch(folder, "guard.fsm.json", firstExample("language.md"));
        VERIFY_CONTAINS(firstExample("command-line.md"), "expect in(Dead)");
        QCOMPARE(join(playChartAndExport(chart, firstExample("command-line.md")), "\n"), "");
    }

    void theHarnessNoticesEveryKindOfDeparture() {
        const std::string scenario = "expect false\nstep # fails: x\nstep # stops: x\nstep # prints: none\n"
                                     "step # logs: none\nnonsense";
        QCOMPARE(play(programOf("`states`: [{`name`: `A`}]")->definition(), scenario).departures.size(), 6U);
    }
};

STATEWICK_SUITE(LanguageTest)
#include "language_test.moc"
