#pragma once

#include <QTextBrowser>

namespace statewick {

/// Shows one page of Markdown in the editor's look, and follows its links.
class ManualView : public QTextBrowser {
    Q_OBJECT

public:
    ManualView();

    /// Marks them on this page and on those to come.
    void markWords(const QStringList& words);
    /// Goes round to the first after the last.
    void showNextMark();

protected:
    void resizeEvent(QResizeEvent* event) override;
    void changeEvent(QEvent* event) override;

private:
    void follow(const QUrl& link);
    void dress();
    void fitPictures();

    QStringList m_words;
};

} // namespace statewick
