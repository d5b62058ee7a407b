#include "app/desktop/main_window.h"
#include "app/desktop/preferences.h"
#include "app/desktop/translations.h"
#include "core/base/phrase.h"
#include "editor/widgets/qt_strings.h"
#include "tests/editor/support/window_tour.h"
#include "tests/support/charts.h"
#include "tests/support/suite.h"

#include <QAbstractItemView>
#include <QComboBox>
#include <QMenu>
#include <QProcess>
#include <QRegularExpression>
#include <QTabBar>
#include <QTextDocumentFragment>
#include <QTranslator>

using namespace statewick;
using namespace statewick::test;

namespace {

const QRegularExpression keyNames(
    R"(\b((Ctrl|Shift|Alt)\+)*(F\d+|Del|Ins|Return|Tab|Up|Down|Left|Right|Space|Esc|Home|End|Backspace|PgUp|PgDown)\b|\b((Ctrl|Shift|Alt)\+)+\S|^[A-Z]$)");

/// Turns each Latin letter into its full-width form, so that whatever still has one was not translated.
class PseudoTranslator : public QTranslator {
public:
    bool isEmpty() const override { return false; }

    QString translate(const char* context, const char* source, const char*, int) const override {
        QString text = QString::fromUtf8(source);
        if (qstrcmp(context, "QShortcut") == 0 || QString(text).remove(keyNames).isEmpty()) {
            return text;
        }
        for (qsizetype at = 0; at < text.size(); ++at) {
            const bool isCount = text[at] == 'n' && at > 0 && text[at - 1] == '%';
            if (text[at].isLetter() && text[at].unicode() < 128 && !isCount) {
                text[at] = QChar(text[at].unicode() - 'A' + u'Ａ');
            }
        }
        return text;
    }
};

void listActionTexts(const QList<QAction*>& actions, QStringList& texts) {
    for (const QAction* action : actions) {
        texts << action->text() << action->toolTip();
        if (action->menu()) {
            listActionTexts(action->menu()->actions(), texts);
        }
    }
}

void listCellTexts(const QAbstractItemModel& model, const QModelIndex& parent, QStringList& texts) {
    for (int row = 0; row < model.rowCount(parent); ++row) {
        for (int column = 0; column < model.columnCount(parent); ++column) {
            texts << model.index(row, column, parent).data().toString();
        }
        listCellTexts(model, model.index(row, 0, parent), texts);
    }
}

QStringList textsShownBy(const QWidget& widget) {
    QStringList texts{widget.accessibleName(),
                      QTextDocumentFragment::fromHtml(widget.toolTip()).toPlainText()};
    for (const char* property : {"text", "title", "placeholderText"}) {
        texts << widget.property(property).toString();
    }
    texts << widget.windowTitle();
    listActionTexts(widget.actions(), texts);
    if (const auto* tabs = qobject_cast<const QTabBar*>(&widget)) {
        for (int tab = 0; tab < tabs->count(); ++tab) {
            texts << tabs->tabText(tab);
        }
    } else if (const auto* box = qobject_cast<const QComboBox*>(&widget)) {
        listCellTexts(*box->model(), {}, texts);
    } else if (const auto* view = qobject_cast<const QAbstractItemView*>(&widget)) {
        for (int column = 0; column < view->model()->columnCount(); ++column) {
            texts << view->model()->headerData(column, Qt::Horizontal).toString();
        }
        listCellTexts(*view->model(), {}, texts);
    }
    return texts;
}

/// What the window shows but does not word: file names and ids.
QStringList contentOf(const QWidget& widget) {
    QStringList content;
    for (const QString& path : recentFiles()) {
        content << path << QFileInfo(path).fileName();
    }
    const QObject* top = &widget;
    while (top->parent()) {
        top = top->parent();
    }
    const auto* window = qobject_cast<const MainWindow*>(top);
    if (auto* chart = window ? qobject_cast<OpenChart*>(window->currentFile()) : nullptr) {
        const ChartIndex& index = chart->document().index();
        for (StateIndex state = 1; state < index.tree().size(); ++state) {
            content.prepend(toQString(index.state(state).id));
        }
        for (const Shared<Transition>& transition : *index.chart().transitions) {
            content.prepend(toQString(transition->id));
        }
    }
    return content;
}

} // namespace

class TranslationTest : public QObject {
    Q_OBJECT

    static constexpr const char* isChildVariable = "STATEWICK_PSEUDO_TRANSLATION";

    static QStringList untranslatedTexts() {
        PseudoTranslator translator;
        QCoreApplication::installTranslator(&translator);
        translatePhrasesWithQt();
        // The chart language's own words, and samples of it, are the same in every language.
        const QRegularExpression languageWords(
            R"(\b(after|bool|int|float|string|agent|true|false|never|hp|\d+ms)\b)");
        const QRegularExpression latinWord("[A-Za-z]{2}");
        QStringList found;
        tourTheWindow([&](const QString& /*mode*/, QWidget& widget) {
            const QStringList content = contentOf(widget);
            for (const QString& text : textsShownBy(widget)) {
                QString own = text;
                for (const QString& part : content) {
                    own.remove(part, Qt::CaseInsensitive);
                }
                if (own.remove(keyNames).remove(languageWords).contains(latinWord)) {
                    found.append(QString("%1: %2").arg(widget.metaObject()->className(),
                                                       text.normalized(QString::NormalizationForm_KC)));
                }
            }
        });
        found.removeDuplicates();
        return found;
    }

private slots:
    void allTextOfTheWindowPassesThroughTheTranslator() {
        if (qEnvironmentVariableIsSet(isChildVariable)) {
            const QStringList found = untranslatedTexts();
            for (const QString& text : found) {
                qWarning("%s", qPrintable(text));
            }
            QCOMPARE(found.size(), 0);
            return;
        }
        // Some texts are translated once for a whole run, so this needs a run of its own.
        QProcess child;
        QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
        environment.insert(isChildVariable, "1");
        child.setProcessEnvironment(environment);
        child.setProcessChannelMode(QProcess::ForwardedChannels);
        child.start(QCoreApplication::applicationFilePath(), {"translation", QTest::currentTestFunction()});
        QVERIFY(child.waitForFinished(-1));
        QVERIFY(child.exitStatus() == QProcess::NormalExit && child.exitCode() == 0);
    }

    void theTranslationForTheLocaleIsLoaded() {
        const QString folder = QString::fromStdString(sourcePath("tests/fixtures/translations"));
        const auto recent = [] { return QCoreApplication::translate("statewick::StartPage", "Recent"); };
        QObject owner;
        QVERIFY(!installTranslations(QLocale("fr_FR"), folder, owner));
        QCOMPARE(recent(), "Recent");
        QVERIFY(installTranslations(QLocale("de_AT"), folder, owner));
        QCOMPARE(recent(), "Zuletzt");
        QCOMPARE(toQString(phrase("Rename to {}", "Wache")), "In Wache umbenennen");
    }
};

STATEWICK_SUITE(TranslationTest)
#include "translation_test.moc"
