#include "app/desktop/file_tabs.h"

#include "editor/widgets/controls.h"

#include <QStyleOptionTab>
#include <QTabBar>

namespace statewick {
namespace {

constexpr QStringView unsavedMark = u" •";

class FileTabBar : public QTabBar {
public:
    FileTabBar() { connect(this, &QTabBar::currentChanged, this, &FileTabBar::showCloseButtons); }

protected:
    QSize tabSizeHint(int tab) const override {
        int total = 0;
        for (int each = 0; each < count(); ++each) {
            total += wholeWidth(each);
        }
        const int own = total > width() ? std::min(wholeWidth(tab), width() / count()) : wholeWidth(tab);
        return {own, fontMetrics().height() + 14};
    }

    QSize minimumTabSizeHint(int /*tab*/) const override { return {1, fontMetrics().height() + 14}; }

    void tabLayoutChange() override { showCloseButtons(); }

    void initStyleOption(QStyleOptionTab* option, int tab) const override {
        QTabBar::initStyleOption(option, tab);
        if (!hasCloseButton(tab)) {
            option->leftButtonSize = option->rightButtonSize = {};
        }
        const QString mark = markOf(tab);
        const int room = style()->subElementRect(QStyle::SE_TabBarTabText, option, this).width() -
                         fontMetrics().horizontalAdvance(mark);
        // The ending is the first to go.
        const QString whole = titleOf(tab);
        const QString title =
            fontMetrics().horizontalAdvance(whole) < room ? whole : whole.section('.', 0, 0);
        option->text = fontMetrics().elidedText(title, Qt::ElideRight, room, Qt::TextShowMnemonic) + mark;
    }

private:
    QString markOf(int tab) const {
        return tabText(tab).endsWith(unsavedMark) ? unsavedMark.toString() : QString();
    }

    QString titleOf(int tab) const { return tabText(tab).chopped(markOf(tab).size()); }

    int wholeWidth(int tab) const {
        constexpr int paddingAndButton = 46;
        return fontMetrics().horizontalAdvance(titleOf(tab) + unsavedMark.toString()) + paddingAndButton;
    }

    /// On a narrow tab the name needs the room.
    bool hasCloseButton(int tab) const {
        constexpr int leastWidthForButtons = 120;
        return tab == currentIndex() || count() * leastWidthForButtons <= width();
    }

    void showCloseButtons() {
        for (int tab = 0; tab < count(); ++tab) {
            for (const auto side : {LeftSide, RightSide}) {
                if (QWidget* button = tabButton(tab, side)) {
                    button->setVisible(hasCloseButton(tab));
                }
            }
        }
    }
};

} // namespace

FileTabs::FileTabs() {
    setTabBar(new FileTabBar);
    setDocumentMode(true);
    setTabsClosable(true);
    setMovable(true);
}

void FileTabs::setTitle(int tab, const QString& title, bool isModified) {
    setTabText(tab, withoutMnemonics(title) + (isModified ? unsavedMark.toString() : QString()));
}

} // namespace statewick
