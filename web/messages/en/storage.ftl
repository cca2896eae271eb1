## Drafts and links. $cause is one of the unreadable- messages.

away = Your own draft is kept.
away-return = Back to it
away-adopt = Replace it with this

draft-unreadable = The saved draft cannot be opened
draft-set-aside = { $cause } A copy is in this site's local storage, under { $key }.
link-unreadable = This link cannot be opened
link-ask-again = { $cause } Your own draft is untouched.
unreadable-newer = A newer Loopscope wrote it, in format { $version }. Reload while online to get the latest release.
unreadable-damaged = It is damaged: { $cause }.

share = Share
share-link = Link
share-hint = The snippet, its scenario and this step are inside the link. Nothing is uploaded.
share-copy = Copy
share-copied = Copied
share-not-copied = Select the text to copy it
share-too-large = The snippet and its scenario are too large for a link
share-embed = Embed
share-markup = Markup
share-form = Form of embed
share-element = Element
share-frame = Frame
share-element-hint = Paste it into HTML or Markdown. One script tag serves every snippet on a page.
share-frame-hint = For sites that allow frames but not scripts.
