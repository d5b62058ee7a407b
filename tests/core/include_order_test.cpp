// Holds the includes to the order of folders that the architecture page gives.
#include "tests/support/charts.h"
#include "tests/support/scratch_files.h"
#include "tests/support/suite.h"

#include <QDirIterator>
#include <QRegularExpression>

using namespace statewick;
using namespace statewick::test;

class IncludeOrderTest : public QObject {
    Q_OBJECT

    /// Each may include itself, and those before it.
    const QStringList m_folders =
        QString("core/base core/runtime core/files core/expr core/chart core/compile core/assist core/check "
                "core/scenario core/debug core/link core/import core/tuning core/world core/export "
                "core/balance core/search core/verify core/compare core/project "
                "core/drawing core/layout core/ports editor/theme editor/widgets editor/document "
                "editor/painting editor/display editor/assist editor/gestures editor/commands editor/canvas "
                "editor/inspector editor/table editor/tuning editor/panels editor/exporting editor/debugger "
                "editor/game editor/verifier editor/world editor/balance editor/compare editor/project "
                "app/cli app/desktop")
            .split(' ');

    QStringList wrongIncludesIn(const QString& path, const QString& text) const {
        static const QRegularExpression include("^#include [<\"]([^>\"]+)",
                                                QRegularExpression::MultilineOption);
        const qsizetype rank = m_folders.indexOf(path.section('/', 0, 1));
        const bool mayUseQt = path.startsWith("editor/") || path.startsWith("app/desktop/");
        QStringList wrong;
        for (const QRegularExpressionMatch& match : include.globalMatch(text)) {
            const QString header = match.captured(1);
            if (rank < 0 || m_folders.indexOf(header.section('/', 0, 1)) > rank ||
                (header.startsWith('Q') && !mayUseQt)) {
                wrong.append(QString("%1 includes %2").arg(path, header));
            }
        }
        return wrong;
    }

private slots:
    void noIncludeGoesUp() {
        const QDir root(QString::fromStdString(sourcePath("")));
        QStringList wrong;
        int files = 0;
        for (const char* layer : {"core", "editor", "app"}) {
            QDirIterator each(root.filePath(layer), {"*.h", "*.cpp"}, QDir::Files,
                              QDirIterator::Subdirectories);
            for (; each.hasNext(); ++files) {
                const QString path = each.next();
                wrong += wrongIncludesIn(root.relativeFilePath(path),
                                         QString::fromStdString(bytesOf(path.toStdString())));
            }
        }
        QVERIFY(files > 500);
        QCOMPARE(wrong.join('\n'), QString());
    }

    void noticesOneThatDoes() {
        const QString text = "#include \"core/files/a.h\"\n#include \"core/check/b.h\"\n#include <QString>\n";
        QCOMPARE(
            wrongIncludesIn("core/chart/c.cpp", text),
            QStringList({"core/chart/c.cpp includes core/check/b.h", "core/chart/c.cpp includes QString"}));
        QCOMPARE(wrongIncludesIn("editor/new/c.cpp", text).size(), 3);
    }
};

STATEWICK_SUITE(IncludeOrderTest)
#include "include_order_test.moc"
