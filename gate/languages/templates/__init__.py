"""What the templates of every language share: their names, the values that they are given, and their facts.

`render(request, "sheet.html", {"parcel": parcel})` publishes `parcel` under the name `sheet.html`.
The file `templates/sheet.html` goes by that name, so its `{{ parcel.label }}` reaches `Parcel.label`.
"""
