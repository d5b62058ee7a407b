#include "core/runtime/definition/value.h"
#include "tests/support/charts.h"
#include "tests/support/godot.h"
#include "tests/support/suite.h"

#include <QFileInfo>
#include <QRegularExpression>
#include <QStringEncoder>
#include <QTest>

using namespace statewick;
using namespace statewick::test;

class StringsTest : public QObject {
    Q_OBJECT

    std::unique_ptr<Shell> m_shell;

    /// A chart whose one state says each of these, which are code.
    void writeChartSaying(const std::vector<std::string>& lines) const {
        Json chart = Json::Object{{"statewick", 2}, {"name", "Bard"}};
        chart.add("host", Json::Array{Json::Object{
                              {"name", "say"},
                              {"params", Json::Array{Json::Object{
                                             {"name", "text"}, {"type", "string"}, {"translate", true}}}}}});
        Json entry = Json::Array();
        for (const std::string& line : lines) {
            entry.append("say(" + toLiteral(line) + ')');
        }
        chart.add("states", Json::Array{Json::Object{
                                {"name", "Sing"}, {"entry", entry}, {"note", "Loud,\nand merry"}}});
        m_shell->write("bard.fsm.json", toText(chart));
    }

    std::string tableAfter(const std::string& earlier) const {
        m_shell->write("lines.csv", earlier);
        const Finished finished = m_shell->run("strings bard.fsm.json -o lines.csv");
        return finished.status == 0 ? m_shell->read("lines.csv") : finished.err;
    }

    const std::vector<std::string> m_awkward{"Größe, \"so\"; 😀", " padded ", "two\nlines", "a\\nb",
                                             "{hp} %s",          "=1+1",     "'Tis",       "tab\there"};

private slots:
    void init() { m_shell = std::make_unique<Shell>(); }

    void listsEachTextOnceFromLiteralsListsAndVariants() {
        m_shell->copyFolder("resources/examples", "charts");
        QCOMPARE(m_shell->run("strings charts -o all.pot --json").json().find("strings")->toInt(), 18);
        const std::string pot = m_shell->read("all.pot");
        VERIFY_CONTAINS(pot, "#. Sentry: Awake/Flee\nmsgid \"Only {health} left!\"\nmsgstr \"\"\n");
        VERIFY_CONTAINS(pot, "#. Shopkeeper: Talking on choose\nmsgid \"The duke is ill.\"");
        QVERIFY(pot.find("gate") == std::string::npos);
        QCOMPARE(m_shell->run("strings charts -o all.pot").status, 0);
    }

    void gettextReadsTheTemplateBack() {
        NEEDS_PROGRAM("msgexec");
        writeChartSaying(m_awkward);
        QCOMPARE(m_shell->run("strings bard.fsm.json -o bard.pot").status, 0);
        m_shell->variables["LC_ALL"] = "C.UTF-8";
        QCOMPARE(m_shell->runProgram("msgen", {"bard.pot", "-o", "en.po"}).status, 0);
        std::string expected;
        for (const std::string& line : m_awkward) {
            expected.append(line).push_back('\0');
        }
        QVERIFY(m_shell->runProgram("msgexec", {"-i", "en.po", "0"}).out.ends_with(expected));
    }

    void aTableKeepsItsTranslationsAndItsOtherRows() {
        writeChartSaying({"Hello", "New"});
        const std::string context = "\"Bard: Sing (Loud, and merry)\"";
        QCOMPARE(tableAfter("Key,de,fr,_Context\r\nHello,Hello,\" Salut, "
                            "toi\",old\r\nGone,Gone,Parti,old\r\nIdle,Idle,,old\r\nMENU,Menü\r\n\r\n"),
                 "\xEF\xBB\xBFKey,de,fr,_Context\r\nHello,Hello,\" Salut, toi\"," + context +
                     "\r\nGone,Gone,Parti,No chart says this any more.\r\nMENU,Menü,,\r\nNew,New,," +
                     context + "\r\n");
    }

    void aTableMayBeAsUnityOrASpreadsheetSavedIt() {
        writeChartSaying({"Hello"});
        VERIFY_CONTAINS(tableAfter("\"Key\",\"Id\",\"French(fr)\"\n\"Hello\",7,\"Salut\""),
                        "Key,Id,French(fr),_Context\r\nHello,7,Salut,");
        VERIFY_CONTAINS(tableAfter("\xEF\xBB\xBFkeys;en;fr\r\nHello;Hello;Été\r\n"),
                        "keys;en;fr;_Context\r\nHello;Hello;Été;");
        QStringEncoder utf16(QStringEncoder::Utf16LE, QStringEncoder::Flag::WriteBom);
        VERIFY_CONTAINS(tableAfter(QByteArray(utf16(u"Key\tfr\r\nHello\tÉté\r\n")).toStdString()),
                        "Hello\tÉté\t");
    }

    void writingTwiceChangesNothingAndNoCellIsAFormula() {
        writeChartSaying(m_awkward);
        VERIFY_CONTAINS(m_shell->run("strings bard.fsm.json -o lines.csv").err,
                        "would run '=1+1' as a formula");
        const std::string first = m_shell->read("lines.csv");
        VERIFY_CONTAINS(first, "\n'=1+1,'=1+1,");
        QCOMPARE(tableAfter(first), first);
    }

    void whatCannotBeReadOrIsNotOursIsLeftAlone() {
        writeChartSaying({"Hello"});
        const std::pair<std::string, const char*> cases[] = {
            {"Key,fr\nHello,\xE9t\xE9\n", "lines.csv:2:7: error"},
            {"Key,fr\nHello,\"Salut\n", "never closed"},
            {"from,to\n", "--force"}};
        for (const auto& [earlier, complaint] : cases) {
            VERIFY_CONTAINS(tableAfter(earlier), complaint);
            QCOMPARE(m_shell->read("lines.csv"), earlier);
        }
        VERIFY_CONTAINS(m_shell->run("strings bard.fsm.json -o lines.txt").err, "neither a .pot nor a .csv");
        m_shell->write("broken.fsm.json",
                       withQuotes("{`statewick`: 2, `states`: [{`name`: `A`, `entry`: `say('x')`}]}"));
        QCOMPARE(m_shell->run("strings . -o new.pot").status, 1);
        QVERIFY(!QFileInfo::exists(m_shell->path("new.pot")));
    }

    void godotTranslatesFromTheTable() {
        NEEDS_GODOT();
        writeChartSaying(m_awkward);
        QCOMPARE(m_shell->run("strings bard.fsm.json -o lines.csv").status, 0);
        QCOMPARE(m_shell->run("export bard.fsm.json --runtime godot -o .").status, 0);
        // A translator's work: the same rows, with a mark after each text in the second column.
        std::string table = "Key,de\n";
        const std::string written = m_shell->read("lines.csv");
        const QRegularExpression key(QString::fromStdString(withQuotes("\r\n(`(?:[^`]|``)*`|[^,\r]+),")));
        int number = 0;
        for (const QRegularExpressionMatch& match : key.globalMatch(QString::fromStdString(written))) {
            table += QString("%1,Zeile %2\n").arg(match.captured(1), QString::number(number++)).toStdString();
        }
        m_shell->write("german.csv", table);
        const Finished imported = importGodotProject(*m_shell);
        QCOMPARE(imported.err, "");
        QVERIFY(QFileInfo::exists(m_shell->path("lines.en.translation")));
        m_shell->copy("tests/games/godot_bard.gd", "bard.gd");
        const Finished played = runGodot(*m_shell, {"--script", "bard.gd"});
        QCOMPARE(played.err, "");
        QCOMPARE(played.out, "Zeile 0\nZeile 1\nZeile 2\nZeile 3\nZeile 4\nZeile 5\nZeile 6\nZeile 7\n");
    }
};

STATEWICK_SUITE(StringsTest)
#include "strings_test.moc"
