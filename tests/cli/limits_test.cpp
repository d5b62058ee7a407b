// Each limit that the manual states, met and then passed, by a program whose memory and time are capped.
#include "tests/support/charts.h"
#include "tests/support/shell.h"
#include "tests/support/suite.h"

#include <QFile>
#include <QProcess>

#include <fmt/format.h>

using namespace statewick;
using namespace statewick::test;

class LimitsTest : public QObject {
    Q_OBJECT

    /// `{0}` counts from 0, and `{1}` from 1.
    static std::string timesOver(int count, const std::string& pattern, std::string_view separator = "") {
        std::string text;
        for (int number = 0; number < count; ++number) {
            text.append(number == 0 ? "" : separator)
                .append(fmt::format(fmt::runtime(pattern), number, number + 1));
        }
        return text;
    }

    void writeChart(const std::string& members) const {
        m_shell->write("a.fsm.json", withQuotes("{`statewick`: 2, " + members + '}'));
    }

    void writeCode(const std::string& entry, const std::string& members = {}) const {
        writeChart(members +
                   "`variables`: [{`name`: `n`, `value`: 1}, {`name`: `text`, `value`: `x`}], "
                   "`states`: [{`name`: `A`, `entry`: `" +
                   entry + "`}]");
    }

    void writeWorld(int agents, int templates = 1, int side = 1000) const {
        m_shell->write("a.world.json", withQuotes(fmt::format(
                                           "{{`statewickWorld`: 1, `grid`: {{`width`: {0}, `height`: {0}}}, "
                                           "`templates`: {{{1}}}, "
                                           "`agents`: [{{`name`: `a`, `template`: `t0`, `count`: {2}}}]}}",
                                           side, timesOver(templates, "`t{0}`: `a.fsm.json`", ","), agents)));
    }

    /// Without `words` it must succeed; with them it must say so, and end by itself.
    void verify(const QString& command, const std::string& words = {}, const std::string& input = {}) const {
        const Finished finished = m_shell->run(command, input);
        const std::string end = finished.err.substr(std::max<std::size_t>(finished.err.size(), 400) - 400);
        QVERIFY2(words.empty() ? finished.status == 0 : finished.status > 0, end.c_str());
        QVERIFY2((finished.out + finished.err).find(words) != std::string::npos, end.c_str());
    }

    std::unique_ptr<Shell> m_shell;

private slots:
    void init() {
        m_shell = std::make_unique<Shell>();
        m_shell->outputFile = QProcess::nullDevice();
        // A sanitizer reserves terabytes, and is many times slower.
#ifndef __SANITIZE_ADDRESS__
        m_shell->mebibyteLimit = 2048;
        m_shell->secondLimit = 60;
#endif
    }

    void theCapStopsWhatOutgrowsIt() {
#ifdef __SANITIZE_ADDRESS__
        QSKIP("a sanitizer needs more address space than any cap");
#elif !defined(Q_OS_UNIX)
        QSKIP("the caps are those of POSIX");
#endif
        writeChart("`states`: [" + timesOver(100'000, "{{`name`: `S{0}`}}", ",") + ']');
        m_shell->mebibyteLimit = 40;
        QVERIFY(m_shell->run("run a.fsm.json").status != 0);
    }

    void theBytesOfAFile() {
        constexpr std::size_t limit = std::size_t{64} << 20;
        std::string chart = withQuotes("{`statewick`: 1, `states`: [{`name`: `A`}]}");
        chart.resize(limit, ' ');
        m_shell->write("a.fsm.json", chart);
        verify("check a.fsm.json");
        QVERIFY(QFile::resize(m_shell->path("a.fsm.json"), limit + 1));
        verify("check a.fsm.json", "limit of 64 MiB");
        verify("export a.fsm.json -o a.json", "limit of 64 MiB");
        writeCode("n = 2");
        verify("export a.fsm.json -o a.json");
        QVERIFY(QFile::resize(m_shell->path("a.json"), 4 * limit + 1));
        verify("run a.json", "MiB");
    }

    void states() {
        for (const int count : {100'000, 100'001}) {
            writeChart("`states`: [" + timesOver(count, "{{`name`: `S{0}`}}", ",") + ']');
            verify("run a.fsm.json", count == 100'000 ? "" : "100,000");
        }
    }

    void transitions() {
        const std::string from =
            "{{`from`: [" + timesOver(1000, "`S{0}`", ",") + "], `on`: `e{0}`, `to`: `S0`}}";
        for (const int edges : {1000, 1001}) {
            writeChart(fmt::format("`events`: [{}], `states`: [{}], `transitions`: [{}]",
                                   timesOver(edges, "`e{0}`", ","),
                                   timesOver(1000, "{{`name`: `S{0}`}}", ","), timesOver(edges, from, ",")));
            verify("run a.fsm.json", edges == 1000 ? "" : "1,000,000", "send e999\n");
        }
    }

    void nesting() {
        for (const int depth : {64, 65}) {
            const std::string refusal = depth == 64 ? "" : "64 levels";
            writeChart(timesOver(depth, "`states`: [{{`name`: `S{0}`, ") + "`note`: ``" +
                       timesOver(depth, "}}]"));
            verify("run a.fsm.json", refusal);
        }
        writeCode("n = " + std::string(60, '(') + 'n' + std::string(60, ')'));
        verify("run a.fsm.json");
        writeCode("n = " + std::string(65, '(') + 'n' + std::string(65, ')'));
        verify("run a.fsm.json", "64 levels");
        for (const int depth : {697, 698}) {
            writeChart("`states`: [{`name`: `A`, `data`: " + std::string(depth, '[') +
                       std::string(depth, ']') + "}]");
            verify("run a.fsm.json", depth == 697 ? "" : "700");
        }
    }

    void theSizeOfCode() {
        writeCode("n = " + timesOver(250, "n", " + "));
        verify("run a.fsm.json");
        writeCode("n = " + timesOver(257, "n", " + "));
        verify("run a.fsm.json", "256");
        const auto actions = [](int count, const char* body) {
            return fmt::format(
                "`actions`: [{{`name`: `a0`, `do`: `n = 1`}}, {}], ",
                timesOver(count, fmt::format("{{{{`name`: `a{{1}}`, `do`: `{}`}}}}", body), ","));
        };
        writeCode("a17()", actions(17, "a{0}(); a{0}()"));
        verify("run a.fsm.json");
        writeCode("a60()", actions(60, "a{0}(); a{0}()"));
        verify("run a.fsm.json", "written out");
        writeCode("a500()", actions(500, "a{0}()"));
        verify("run a.fsm.json");
        writeCode("a5000()", actions(5000, "a{0}()"));
        verify("run a.fsm.json", "written out");
    }

    void whatGrowsWhileRunning() {
        writeCode(timesOver(20, "text += text", ";"));
        verify("run a.fsm.json");
        writeCode(timesOver(60, "text += text", ";"));
        verify("run a.fsm.json", "1 MiB");
        writeChart("`events`: [`go`], `states`: [{`name`: `A`}], "
                   "`transitions`: [{`from`: `A`, `on`: `go`, `do`: `raise go; raise go`}]");
        verify("run a.fsm.json", "10,000", "send go\n");
        writeChart("`events`: [`go`], `states`: [{`name`: `A`}], "
                   "`transitions`: [{`from`: `A`, `on`: `go`, `to`: `A`, `push`: true}]");
        verify("run a.fsm.json", "", timesOver(32, "send go\n"));
        verify("run a.fsm.json", "stack is full", timesOver(33, "send go\n"));
    }

    void theSizeOfAWorld() {
        writeCode("n = 2");
        writeWorld(500'000, 1000, 1'000'000);
        verify("run a.world.json --json --threads 2");
        writeWorld(500'001);
        verify("run a.world.json", "to 500000");
        writeWorld(1, 1001);
        verify("run a.world.json", "1,000");
        writeWorld(1, 1, 1'000'001);
        verify("run a.world.json", "to 1000000");
    }

    void whatGrowsInAWorld() {
        writeWorld(2);
        const std::string host =
            "`host`: [{`name`: `spawn`, `params`: [{`name`: `template`, `type`: `string`}]}, "
            "{`name`: `nearest`, `returns`: `agent`, `params`: [{`name`: `template`, `type`: `string`}]}], ";
        const auto writeTalker = [&](const std::string& answer) {
            writeChart(host +
                       "`events`: [`hi`], `states`: [{`name`: `A`, `entry`: `send hi to nearest('t0')`}], "
                       "`transitions`: [{`from`: `A`, `on`: `hi`, `do`: `" +
                       answer + "`}]");
        };
        writeTalker("send hi to event.sender");
        verify("run a.world.json --json --threads 2", "10,000 rounds");
        writeTalker(timesOver(1500, "send hi to event.sender", ";"));
        verify("run a.world.json --json --threads 2", "2,000,000");
        writeCode("spawn('t0'); spawn('t0')", host);
        verify("run a.world.json --json --threads 2", "500,000");
    }

    void variantsAndIncludes() {
        for (const int count : {1000, 1001}) {
            writeCode("n = 2", "`variants`: [" +
                                   timesOver(count, "{{`name`: `v{0}`, `values`: {{`n`: {0}}}}}", ",") +
                                   "], ");
            verify("run a.fsm.json --variant v999", count == 1000 ? "" : "1,000");
        }
        for (int depth = 0; depth <= 70; ++depth) {
            const std::string include =
                depth == 70 ? "" : fmt::format(", `chart`: `c{}.fsm.json`", depth + 1);
            m_shell->write(fmt::format("c{}.fsm.json", depth),
                           withQuotes("{`statewick`: 1, `states`: [{`name`: `A`" + include + "}]}"));
        }
        verify("run c10.fsm.json");
        verify("run c0.fsm.json", "64");
    }

    void theSizeOfABalance() {
        writeCode("n = 2");
        const auto verifyBalance = [this](const std::string& members, const std::string& words = {}) {
            m_shell->write("a.balance.json",
                           withQuotes("{`statewickBalance`: 1, `chart`: `a.fsm.json`, " + members + '}'));
            verify("balance a.balance.json --threads 2", words);
        };
        const auto sweep = [](int count) { return "`sweep`: {`n`: [" + timesOver(count, "{0}", ",") + "]}"; };
        const auto measures = [](int count) {
            return "`measures`: {" + timesOver(count, "`m{0}`: `n`", ",") + '}';
        };
        verifyBalance("`runs`: 10, `limit`: `1440min`, " + sweep(1000) + ", " + measures(100));
        verifyBalance(sweep(1001), "1,000");
        verifyBalance(measures(101), "100");
        verifyBalance("`limit`: `1441min`", "1440min");
        verifyBalance("`runs`: 10000001", "10,000,000");
        verifyBalance("`runs`: 10000000, " + measures(10), "100,000,000");
        writeChart("`variables`: [{`name`: `n`, `value`: 1}], `states`: [" +
                   timesOver(2001, "{{`name`: `S{0}`}}", ",") + ']');
        verifyBalance(sweep(1000), "2,000,000");
    }

    void aSearchWithoutEnd() {
        m_shell->outputFile.clear();
        writeChart("`variables`: [{`name`: `n`, `value`: 0}], `events`: [`go`], `states`: [{`name`: `A`}], "
                   "`transitions`: [{`from`: `A`, `on`: `go`, `do`: `n += 1`}], `rules`: [{`never`: `n * n "
                   "== 1000000007`}]");
        for (const char* limit : {"--max-states 100000", "--max-seconds 1", "--max-memory 16"}) {
            verify(QString("verify a.fsm.json --json ") + limit, "unproven");
        }
    }
};

STATEWICK_SUITE(LimitsTest)
#include "limits_test.moc"
