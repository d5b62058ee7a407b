#include "tests/support/charts.h"
#include "tests/support/shell.h"
#include "tests/support/suite.h"

#include <QDir>
#include <QRegularExpression>
#include <QStringEncoder>

#include <algorithm>

using namespace statewick;
using namespace statewick::test;

class BadInputTest : public QObject {
    Q_OBJECT

    static constexpr const char* questGiver = "resources/examples/quest-giver.fsm.json";

    /// Every command must refuse the file called `in`, in one line, and write nothing.
    static void verifyRefused(const Shell& shell, const QString& message) {
        shell.write("out", "as it was");
        shell.write("names.scenario", "chart in\n");
        const QStringList files = shell.files();
        for (const char* command :
             {"check in", "run in", "export in -o out", "format in", "test names.scenario"}) {
            const Finished finished = shell.run(command);
            QCOMPARE(finished.status, 2);
            QVERIFY2(QString::fromStdString(finished.err)
                         .contains(QRegularExpression("^in:\\d+:\\d+: error: .+; .+$")),
                     finished.err.c_str());
            VERIFY_CONTAINS(finished.err, message.toStdString());
        }
        QCOMPARE(shell.read("out"), "as it was");
        QCOMPARE(shell.files(), files);
    }

    static std::string encoded(const std::string& text, QStringEncoder::Encoding encoding, bool hasBom) {
        QStringEncoder encoder(encoding,
                               hasBom ? QStringEncoder::Flag::WriteBom : QStringEncoder::Flag::Default);
        return QByteArray(encoder(QString::fromStdString(text))).toStdString();
    }

    static std::vector<std::string> otherEncodings(const std::string& text) {
        const std::string windows = QByteArray::fromStdString(text).replace("\n", "\r\n").toStdString();
        return {windows, encoded(text, QStringEncoder::Utf8, true),
                encoded(windows, QStringEncoder::Utf16LE, true),
                encoded(text, QStringEncoder::Utf16BE, true)};
    }

private slots:
    void wrongBytes_data() {
        QTest::addColumn<QByteArray>("bytes");
        QTest::addColumn<QString>("message");
        const auto row = [](const char* name, const std::string& bytes, const char* message) {
            QTest::newRow(name) << QByteArray::fromStdString(withQuotes(bytes)) << message;
        };
        row("empty", "", "is empty");
        row("truncated", bytesOf(sourcePath(questGiver)).substr(0, 300), "cut short");
        row("binary",
            std::string("\x7f"
                        "ELF\2\1\1\0\0\0",
                        10),
            "binary data");
        row("Latin-1", "{`statewick`: 1, `name`: `Gr\xF6n`, `states`: []}", "not UTF-8");
        row("UTF-16 without a BOM", encoded("{}", QStringEncoder::Utf16LE, false),
            "without a byte order mark");
        row("wrong types", "{`statewick`: 1, `states`: {`A`: {}}}", "cannot be an object");
        row("duplicate keys", "{`statewick`: 1, `states`: [], `states`: []}", "duplicate key");
        row("nested brackets", std::string(100'000, '[') + std::string(100'000, ']'), "nested too deeply");
        std::string crowded = "{`statewick`: 1, `states`: [";
        for (int state = 0; state <= 100'000; ++state) {
            crowded += "{`name`: `" + std::to_string(state) + "`},";
        }
        row("too many states", crowded + "]}", "limit of 100,000 states");
    }

    void wrongBytes() {
        QFETCH(QByteArray, bytes);
        QFETCH(QString, message);
        const Shell shell;
        shell.write("in", bytes.toStdString());
        verifyRefused(shell, message);
        QVERIFY(shell.read("in") == bytes.toStdString());
    }

    void aGibibyte() {
        const Shell shell;
        shell.copy(questGiver, "in");
        QVERIFY(QFile::resize(shell.path("in"), qint64{1} << 30));
        verifyRefused(shell, "limit of 64 MiB");
    }

    void aFolder() {
        const Shell shell;
        QVERIFY(QDir().mkdir(shell.path("in")));
        verifyRefused(shell, " folder");
    }

    void anIncludeOfItselfAndDeepCode() {
        const Shell shell;
        const std::string code = std::string(100'000, '(') + "true" + std::string(100'000, ')');
        shell.write("in",
                    withQuotes("{`statewick`: 1, `states`: [{`name`: `A`, `chart`: `./in`, `leaveIf`: `" +
                               code + "`}]}"));
        const Finished finished = shell.run("check in");
        QCOMPARE(finished.status, 1);
        VERIFY_CONTAINS(finished.err, "would include itself");
        VERIFY_CONTAINS(finished.err, "limit of 64 levels");
    }

    void aBinaryScenario() {
        const Shell shell;
        shell.copy(questGiver, "in");
        const Finished finished = shell.run("run in", std::string("\n\x89PNG\0\0", 7));
        QCOMPARE(finished.status, 2);
        VERIFY_CONTAINS(finished.err, "<stdin>:2:");
    }

    void aFullDiskDamagesNothing() {
        if (!QFile::exists("/dev/full")) {
            QSKIP("This system cannot pretend that a disk is full");
        }
        Shell shell;
        // With a blank line, so that `format` has something to write.
        const std::string chart = shell.copy(questGiver, "in") + '\n';
        shell.write("in", chart);
        shell.write("out", "as it was");
        QCOMPARE(shell.run("export in -o /dev/full").status, 2);
        shell.fileSizeLimit = 200;
        for (const char* command : {"format in", "export in -o out --force", "export in -o new"}) {
            const Finished finished = shell.run(command);
            QCOMPARE(finished.status, 2);
            VERIFY_CONTAINS(finished.err, "left as it was");
        }
        QCOMPARE(shell.read("in"), chart);
        QCOMPARE(shell.read("out"), "as it was");
        QCOMPARE(shell.files(), (QStringList{"in", "out"}));
        shell.outputFile = "/dev/full";
        QCOMPARE(shell.run("export in -o -").status, 2);
    }

    void aReadOnlyFileIsLeftAlone() {
        const Shell shell;
        const std::string chart = "// Mine.\n" + bytesOf(sourcePath(questGiver));
        shell.write("in", chart);
        QVERIFY(QFile::setPermissions(shell.path("in"), QFile::ReadOwner));
        const Finished finished = shell.run("format in");
        QCOMPARE(finished.status, 2);
        VERIFY_CONTAINS(finished.err, "read-only");
        QCOMPARE(shell.read("in"), chart);
        QCOMPARE(shell.files(), QStringList{"in"});
    }

    void untidyFilesReadLikeCleanOnes() {
        const Shell shell;
        const std::string chart =
            replaced(bytesOf(sourcePath(questGiver)), withQuotes("`name`: `"), withQuotes("`name`: `Größe😀"));
        const std::string scenario = bytesOf(sourcePath("resources/examples/quest-giver.scenario"));
        shell.write("clean", chart);
        const std::string exported = shell.run("export clean -o -").out;
        const std::string log = shell.run("run clean", scenario).out;
        VERIFY_CONTAINS(exported, "Größe😀");

        std::vector<std::string> machines = otherEncodings(chart);
        machines.push_back("/* A. */ " + replaced(chart, "\n  ]", ", // B.\n  ]") + "// C.");
        std::ranges::copy(otherEncodings(exported), std::back_inserter(machines));
        for (const std::string& bytes : machines) {
            shell.write("in", bytes);
            QCOMPARE(shell.run("export in -o -").out, exported);
        }
        for (const std::string& bytes : otherEncodings(scenario)) {
            shell.write("in", bytes);
            QCOMPARE(shell.run("run clean in").out, log);
            QCOMPARE(shell.run("run clean", bytes).out, log);
        }
    }
};

STATEWICK_SUITE(BadInputTest)
#include "bad_input_test.moc"
