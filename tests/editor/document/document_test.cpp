#include "core/chart/chart_writer.h"
#include "core/chart/edits/state_edits.h"
#include "core/files/read_file.h"
#include "core/files/write_file.h"
#include "editor/document/chart_document.h"
#include "tests/support/charts.h"
#include "tests/support/suite.h"

#include <QTemporaryDir>

using namespace statewick;
using namespace statewick::test;

class DocumentTest : public QObject {
    Q_OBJECT

private slots:
    void undoGivesTheFirstBytes() {
        ChartDocument document(example("quest-giver"));
        const std::string first = writeChart(document.chart());
        const Id m1 = idOf(document.chart(), "m1");
        document.select({Element::state(m1)});
        document.apply("Delete", removeElements(document.index(), {m1}));
        QVERIFY(document.isModified());
        QVERIFY(document.selection().empty());
        document.undoStack().undo();
        QCOMPARE(writeChart(document.chart()), first);
        QVERIFY(!document.isModified());
    }

    void keystrokesInOneFieldAreOneStep() {
        ChartDocument document(example("quest-giver"));
        const auto type = [&](const char* name) {
            Chart chart = document.chart();
            chart.name = name;
            document.apply("Rename", chart, "name");
        };
        type("A");
        type("Ab");
        QCOMPARE(document.undoStack().count(), 1);
        document.closeStep();
        type("Abc");
        QCOMPARE(document.undoStack().count(), 2);
    }

    void aRefusedSaveLeavesNoCopy() {
        const QTemporaryDir folder;
        const QString path = folder.filePath("a.fsm.json");
        QVERIFY(!writeFile(path.toStdString(), withQuotes("{`statewick`: 1, /* why */ `states`: []}")));
        QVERIFY(QFile::setPermissions(path, QFile::ReadOwner));
        ChartDocument document(*readChartFile(path.toStdString()));
        QVERIFY(document.saveAs(path.toStdString()).has_value());
        QVERIFY(!QFile::exists(path + ".orig"));
    }

    void undoKeepsThePathsOfTheFolderThatItWasSavedIn() {
        const QTemporaryDir folder;
        QVERIFY(QDir(folder.path()).mkdir("inner"));
        ChartDocument document(ChartFile{chartOf("`uses`: [`senses.fsm.json`], `states`: []"),
                                         folder.filePath("a.fsm.json").toStdString()});
        Chart named = document.chart();
        named.name = "Named";
        document.apply("Name", named);
        QVERIFY(!document.saveAs(folder.filePath("inner/a.fsm.json").toStdString()));
        QVERIFY(!document.isModified());
        document.undo();
        QVERIFY(document.chart().name != "Named");
        QCOMPARE(document.chart().uses, std::vector<std::string>{"../senses.fsm.json"});
    }

    void savingOverCommentsKeepsACopy() {
        const QTemporaryDir folder;
        const std::string path = folder.filePath("a.fsm.json").toStdString();
        const std::string text = withQuotes("{`statewick`: 1, /* why */ `states`: []}");
        QVERIFY(!writeFile(path, text));
        ChartDocument document(*readChartFile(path));
        QVERIFY(!document.saveAs(path));
        QCOMPARE(*readFile(path + ".orig"), text);
        QCOMPARE(*readFile(path), writeChart(document.chart()));
    }
};

STATEWICK_SUITE(DocumentTest)
#include "document_test.moc"
