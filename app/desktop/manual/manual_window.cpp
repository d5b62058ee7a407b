#include "app/desktop/manual/manual_window.h"

#include "app/desktop/main_window.h"
#include "app/desktop/manual/manual_pages.h"
#include "app/desktop/manual/manual_view.h"
#include "editor/debugger/run_control.h"
#include "editor/widgets/controls.h"
#include "editor/widgets/word_search.h"

#include <QBoxLayout>
#include <QDir>
#include <QLabel>
#include <QLineEdit>
#include <QListWidget>
#include <QScreen>
#include <QShortcut>
#include <QTimer>
#include <QToolButton>

namespace statewick {
namespace {

class ManualWindow : public QWidget {
    Q_DECLARE_TR_FUNCTIONS(ManualWindow)

public:
    ManualWindow(QWidget& editor, std::vector<ManualPage> pages)
        : QWidget(&editor, Qt::Window), m_pages(std::move(pages)) {
        setObjectName("manualWindow");
        setWindowTitle(tr("Statewick Manual"));
        setAttribute(Qt::WA_DeleteOnClose);
        setAttribute(Qt::WA_QuitOnClose, false);
        auto* columns = new QHBoxLayout(this);
        columns->setContentsMargins({});
        columns->setSpacing(0);
        columns->addWidget(buildSideColumn());
        columns->addWidget(m_view, 1);
        connect(m_view, &QTextBrowser::sourceChanged, this, &ManualWindow::selectShownPage);
        new QShortcut(QKeySequence::Find, this, m_search, qOverload<>(&QWidget::setFocus));
        new QShortcut(QKeySequence::Cancel, this, this, &QWidget::close);
        resize(QSize(1120, 760).boundedTo(editor.screen()->availableSize() * 0.92));
        m_search->setFocus();
    }

    void showPage(const QString& path) { m_view->setSource(QUrl::fromLocalFile(path)); }

private:
    QToolButton* historyButton(const QString& iconName, const QString& name, QKeySequence::StandardKey keys,
                               void (QTextBrowser::*go)(), void (QTextBrowser::*isAvailable)(bool)) {
        QToolButton* button = iconButton(iconName, name);
        button->setShortcut(keys);
        button->setEnabled(false);
        connect(button, &QToolButton::clicked, m_view, go);
        connect(m_view, isAvailable, button, &QWidget::setEnabled);
        return button;
    }

    QWidget* buildSideColumn() {
        m_search->setPlaceholderText(tr("Search"));
        m_search->setAccessibleName(tr("Search the manual"));
        // The first letters of a word are on every page, and would only make the pages flicker.
        auto* pause = new QTimer(this);
        pause->setSingleShot(true);
        pause->setInterval(std::chrono::milliseconds(200));
        connect(m_search, &QLineEdit::textChanged, pause, qOverload<>(&QTimer::start));
        connect(pause, &QTimer::timeout, this, [this] { showMatches(m_search->text()); });
        connect(m_search, &QLineEdit::returnPressed, m_view, &ManualView::showNextMark);
        m_contents->setAccessibleName(tr("Contents"));
        m_contents->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
        for (const ManualPage& page : m_pages) {
            (new QListWidgetItem(page.title, m_contents))->setSizeHint({0, fontMetrics().height() + 8});
        }
        connect(m_contents, &QListWidget::currentRowChanged, this, [this](int row) {
            if (row >= 0) {
                showPage(m_pages[row].path);
                m_view->showNextMark();
            }
        });
        m_nothingFound->hide();

        auto* top = new QHBoxLayout;
        top->addWidget(historyButton("step-back", tr("Back"), QKeySequence::Back, &QTextBrowser::backward,
                                     &QTextBrowser::backwardAvailable));
        top->addWidget(historyButton("step-forward", tr("Forward"), QKeySequence::Forward,
                                     &QTextBrowser::forward, &QTextBrowser::forwardAvailable));
        top->addWidget(m_search, 1);
        auto* side = new QWidget;
        side->setFixedWidth(250);
        auto* column = new QVBoxLayout(side);
        column->setSpacing(6);
        column->addLayout(top);
        column->addWidget(m_nothingFound);
        column->addWidget(m_contents, 1);
        return side;
    }

    void selectShownPage(const QUrl& shown) {
        const auto page = std::ranges::find(m_pages, shown.toLocalFile(), &ManualPage::path);
        const QSignalBlocker quiet(m_contents);
        m_contents->setCurrentRow(page == m_pages.end() ? -1 : static_cast<int>(page - m_pages.begin()));
    }

    void showMatches(const QString& typed) {
        const QStringList words = wordsOf(typed);
        int firstMatch = -1;
        for (int row = m_contents->count() - 1; row >= 0; --row) {
            const bool matches = hasAllWords(m_pages[row].text, words);
            m_contents->setRowHidden(row, !matches);
            firstMatch = matches ? row : firstMatch;
        }
        m_nothingFound->setVisible(firstMatch < 0);
        if (firstMatch >= 0 && m_contents->isRowHidden(m_contents->currentRow())) {
            showPage(m_pages[firstMatch].path);
        }
        m_view->markWords(words);
        QTextCursor unselected = m_view->textCursor();
        if (unselected.hasSelection()) {
            unselected.clearSelection();
            m_view->setTextCursor(unselected);
        }
        m_view->showNextMark();
    }

    std::vector<ManualPage> m_pages;
    QLineEdit* m_search = new QLineEdit;
    QLabel* m_nothingFound = plainLabel(tr("No page has all of those words."), "muted");
    QListWidget* m_contents = new QListWidget;
    ManualView* m_view = new ManualView;
};

QString manualPageFor(OpenFile* file) {
    if (!file) {
        return "contents.md";
    }
    auto* chart = qobject_cast<OpenChart*>(file);
    if (!chart) {
        return "world-editor.md";
    }
    if (chart->runControl().watched()) {
        return "live-link.md";
    }
    return chart->runControl().isOn() ? "debugger.md" : "editor.md";
}

ManualWindow* openManualOf(const MainWindow& window) {
    return static_cast<ManualWindow*>(window.findChild<QWidget*>("manualWindow", Qt::FindDirectChildrenOnly));
}

void bringToTheFront(QWidget& shown) {
    shown.setWindowState(shown.windowState() & ~Qt::WindowMinimized);
    shown.show();
    shown.raise();
    shown.activateWindow();
}

} // namespace

void showManual(MainWindow& window) {
    if (ManualWindow* manual = openManualOf(window)) {
        return bringToTheFront(*manual);
    }
    showManualAt(window, manualPageFor(window.currentFile()));
}

void showManualAt(MainWindow& window, const QString& page) {
    ManualWindow* manual = openManualOf(window);
    if (!manual) {
        std::vector<ManualPage> pages = readManualPages(manualFolder());
        if (pages.empty()) {
            return window.files().showMessage(
                ManualWindow::tr("No manual"),
                ManualWindow::tr("The manual is not in %1. Install Statewick again.")
                    .arg(QDir::toNativeSeparators(manualFolder())));
        }
        manual = new ManualWindow(window, std::move(pages));
    }
    manual->showPage(QDir(manualFolder()).filePath(page));
    bringToTheFront(*manual);
}

} // namespace statewick
