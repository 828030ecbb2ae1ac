println 'the quick brown fox'.split(' ').countBy { it.size() }.sort()
